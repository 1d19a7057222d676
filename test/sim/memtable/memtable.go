// Package memtable is a table in memory, fast enough to simulate a million operations.
// It is held to the same contract suite as the real tables.
package memtable

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"quorate/internal/storage/table"
)

// Table implements table.Table. The zero value is empty and ready.
type Table struct {
	mu sync.Mutex
	// Each partition is in order of Sort.
	partitions map[string][]table.Item
}

// Get reads one item.
func (t *Table) Get(ctx context.Context, key table.Key) (table.Item, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := alive(ctx); err != nil {
		return table.Item{}, err
	}
	if at, found := t.search(key); found {
		return t.partitions[key.Partition][at], nil
	}
	return table.Item{}, table.ErrNotFound
}

// GetMany reads those of the keys that have an item.
func (t *Table) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	items := make(map[table.Key]table.Item, len(keys))
	for _, key := range keys {
		if at, found := t.search(key); found {
			items[key] = t.partitions[key.Partition][at]
		}
	}
	return items, alive(ctx)
}

// Page reads a run of one partition.
func (t *Table) Page(ctx context.Context, query table.Query) (table.Page, error) {
	if err := query.Check(); err != nil {
		return table.Page{}, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	start, _ := t.search(table.Key{Partition: query.Partition, Sort: max(query.After, query.Prefix)})
	page := table.PageBuilder{Limit: query.Limit}
	for _, item := range t.partitions[query.Partition][start:] {
		if item.Sort != query.After && (!strings.HasPrefix(item.Sort, query.Prefix) || !page.Add(item)) {
			break
		}
	}
	return page.Page, alive(ctx)
}

// Scan visits the items that there were when it began.
func (t *Table) Scan(ctx context.Context, visit func(table.Item) error) error {
	t.mu.Lock()
	items := slices.Concat(slices.Collect(maps.Values(t.partitions))...)
	t.mu.Unlock()
	for _, item := range items {
		if err := visit(item); err != nil {
			return err
		}
	}
	return alive(ctx)
}

// Commit applies all of the writes, or none.
func (t *Table) Commit(ctx context.Context, writes ...table.Write) error {
	if err := table.CheckCommit(writes); err != nil {
		return err
	}
	if err := alive(ctx); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, write := range writes {
		if !t.allows(write) {
			return table.ErrConflict
		}
	}
	for _, write := range writes {
		t.apply(write)
	}
	return nil
}

func (t *Table) allows(write table.Write) bool {
	if write.If == nil {
		return true
	}
	at, found := t.search(write.Item.Key)
	if !found || write.If.Version == 0 {
		return !found && write.If.Version == 0
	}
	stored := t.partitions[write.Item.Partition][at]
	return stored.Version == write.If.Version && stored.Step == write.If.Step
}

func (t *Table) apply(write table.Write) {
	if t.partitions == nil {
		t.partitions = map[string][]table.Item{}
	}
	item := write.Item
	item.Body = append([]byte(nil), item.Body...)
	items := t.partitions[item.Partition]
	switch at, found := t.search(item.Key); {
	case found && write.Delete:
		t.partitions[item.Partition] = slices.Delete(items, at, at+1)
	case found:
		items[at] = item
	case !write.Delete:
		t.partitions[item.Partition] = slices.Insert(items, at, item)
	}
}

func (t *Table) search(key table.Key) (at int, found bool) {
	return slices.BinarySearchFunc(t.partitions[key.Partition], key.Sort, func(item table.Item, sort string) int {
		return strings.Compare(item.Sort, sort)
	})
}

func alive(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return fmt.Errorf("%w: %w", table.ErrUnavailable, err)
	}
	return nil
}
