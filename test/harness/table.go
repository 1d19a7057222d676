package harness

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"quorate/internal/storage/table"
)

// Table wraps a real table, so that a story can fail or pause its calls, and see what was committed.
type Table struct {
	table.Table

	mu      sync.Mutex
	hooks   []*Hook
	commits int
	changes []table.Change

	lastBatch   map[table.Key]table.Item
	repeatBatch bool
}

// Call is one call to the table, with the keys that it names. A page names its partition and prefix.
type Call struct {
	Commit bool
	Keys   []table.Key
}

// Match picks calls.
type Match = func(Call) bool

// Anything matches every call.
func Anything(Call) bool { return true }

// Commits matches every commit.
func Commits(c Call) bool { return c.Commit }

// Reads matches the reads of partitions that start with prefix, such as "task#" or "cast#".
func Reads(prefix string) Match {
	return func(c Call) bool {
		return !c.Commit && slices.ContainsFunc(c.Keys, func(k table.Key) bool { return strings.HasPrefix(k.Partition, prefix) })
	}
}

// Hook runs before a call. It may block, and its error is the call's.
type Hook func(context.Context, Call) error

// Intercept adds a hook until remove is called.
func (t *Table) Intercept(hook Hook) (remove func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.hooks = append(t.hooks, &hook)
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.hooks = slices.DeleteFunc(t.hooks, func(h *Hook) bool { return h == &hook })
	}
}

// Fail fails the matching calls with err, until heal is called.
func (t *Table) Fail(match Match, err error) (heal func()) {
	return t.Intercept(func(_ context.Context, call Call) error {
		if match(call) {
			return err
		}
		return nil
	})
}

// Before holds the next matching call while meanwhile runs. That is how a story stages a race.
// Meanwhile runs on the server's goroutine, so it asserts rather than requires, and commits through [Local.Elsewhere].
func (t *Table) Before(match Match, meanwhile func()) {
	var taken atomic.Bool
	t.Intercept(func(_ context.Context, call Call) error {
		if match(call) && !taken.Swap(true) {
			meanwhile()
		}
		return nil
	})
}

// RepeatBatch makes the next GetMany answer as the last one did, as it may when it sees half of a commit.
func (t *Table) RepeatBatch() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.repeatBatch = true
}

// CommitCount returns how many commits have succeeded, but for those of list entries, which are safe to repeat.
func (t *Table) CommitCount() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.commits
}

// Changes returns all that commits have put on the stream so far.
func (t *Table) Changes() []table.Change {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.changes)
}

func (t *Table) intercept(ctx context.Context, call Call) error {
	t.mu.Lock()
	hooks := slices.Clone(t.hooks)
	t.mu.Unlock()
	for _, hook := range hooks {
		if err := (*hook)(ctx, call); err != nil {
			return err
		}
	}
	return nil
}

// Get implements table.Table.
func (t *Table) Get(ctx context.Context, key table.Key) (table.Item, error) {
	if err := t.intercept(ctx, Call{Keys: []table.Key{key}}); err != nil {
		return table.Item{}, err
	}
	return t.Table.Get(ctx, key)
}

// GetMany implements table.Table.
func (t *Table) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	if err := t.intercept(ctx, Call{Keys: keys}); err != nil {
		return nil, err
	}
	found, err := t.Table.GetMany(ctx, keys)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.repeatBatch {
		found, t.repeatBatch = t.lastBatch, false
	}
	t.lastBatch = maps.Clone(found)
	return found, err
}

// Page implements table.Table.
func (t *Table) Page(ctx context.Context, query table.Query) (table.Page, error) {
	if err := t.intercept(ctx, Call{Keys: []table.Key{{Partition: query.Partition, Sort: query.Prefix}}}); err != nil {
		return table.Page{}, err
	}
	return t.Table.Page(ctx, query)
}

// Commit implements table.Table.
func (t *Table) Commit(ctx context.Context, writes ...table.Write) error {
	if err := t.intercept(ctx, Call{Commit: true, Keys: Map(writes, func(w table.Write) table.Key { return w.Item.Key })}); err != nil {
		return err
	}
	if err := t.Table.Commit(ctx, writes...); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !writes[0].Alone {
		t.commits++
	}
	for _, write := range writes {
		if write.Item.Signal != "" && !write.Delete {
			t.changes = append(t.changes, table.Change{Sequence: strconv.Itoa(len(t.changes) + 1), Item: write.Item})
		}
	}
	return nil
}
