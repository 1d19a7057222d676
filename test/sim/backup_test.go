package sim

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"quorate/internal/base/environment"
	"quorate/internal/storage/backupfile"
	"quorate/internal/storage/table"
	"quorate/localstack"
	"quorate/test/sim/audit"
	"quorate/test/sim/memtable"
	"quorate/test/testenv"
)

// In the middle of a storm the table is backed up, and then lost with its stream and every process. The run goes on from
// the backup, restored into a real store, and the auditor holds that to all that it knew of the old one.
func TestABackupTakenUnderLoadPassesTheAuditorAfterARestore(t *testing.T) {
	const before, after = 150, 30
	for name, source := range map[string]func(*world) table.Table{"snapshot": snapshotOf, "export": exportOf} {
		t.Run(name, func(t *testing.T) {
			try := func(t *testing.T, seed uint64, into testenv.Store) {
				restored := false
				_, err := run(seed, before+after, nil, func(w *world) {
					if !restored && w.trace.counts["operation"] >= before {
						path := filepath.Join(t.TempDir(), "backup")
						require.NoError(t, localstack.Backup(t.Context(), source(w), path, &localstack.Progress{}))
						w.restore(t, path, into.Table)
						restored = true
					}
				})
				require.NoError(t, err, "seed %d", seed)
				require.True(t, restored)
			}
			// Moto is slow, so it gets one seed.
			testenv.EachStore(t, func(t *testing.T, into testenv.Store) { try(t, *firstSeed, into) })
			for n := range *seeds / 25 {
				try(t, *firstSeed+1+n, testenv.SQLite(t))
			}
		})
	}
}

// snapshot is the table as SQLite would show it to a backup.
type snapshot struct {
	table.Table
	undelivered map[table.Key]int
}

func snapshotOf(w *world) table.Table { return snapshot{w.disk.whole, w.stream.undelivered} }

func (s snapshot) Snapshot(ctx context.Context, visit func(table.Item) error) error {
	var pending []table.Item
	err := s.Scan(ctx, func(item table.Item) error {
		if s.undelivered[item.Key] > 0 {
			pending = append(pending, item)
		}
		item.Signal = ""
		return visit(item)
	})
	for _, item := range pending {
		err = cmp.Or(err, visit(item))
	}
	return err
}

// export is the table as DynamoDB would show it to a backup: the storm goes on between its calls.
// The auditor cannot forget a commit, so a task takes no more of them once the backup has it.
type export struct {
	table.Table
	*world
	// unread has the version last seen of each task that the backup has yet to finish.
	unread map[string]int64
	taken  chan struct{}
}

func exportOf(w *world) table.Table {
	return &export{Table: w.disk.whole, world: w, taken: make(chan struct{}, 1)}
}

func (e *export) letOthersRun() {
	for range e.IntN(10) {
		e.step()
	}
	e.disk.catchUp(table.Key{})
}

// Scan gives out one task at a time, so that the seed decides the order.
func (e *export) Scan(ctx context.Context, visit func(table.Item) error) error {
	if e.unread != nil {
		return e.Table.Scan(ctx, visit)
	}
	var heads []table.Item
	e.unread = map[string]int64{}
	err := e.Table.Scan(ctx, func(item table.Item) error {
		if item.Sort == "head" {
			heads, e.unread[item.Partition] = append(heads, item), item.Version
		}
		return nil
	})
	e.disk.refuses = func(write table.Write) bool {
		_, open := e.unread[write.Item.Partition]
		// A heartbeat leaves the head as it is, so the backup may or may not have it.
		isHeartbeat := strings.Contains(write.Item.Sort, "#lease#") && !write.Delete
		return strings.HasPrefix(write.Item.Partition, "task#") && (!open || isHeartbeat)
	}
	slices.SortFunc(heads, func(a, b table.Item) int { return strings.Compare(a.Partition, b.Partition) })
	for _, head := range heads {
		err = cmp.Or(err, visit(head))
		select {
		case <-e.taken:
		case <-ctx.Done():
		}
	}
	return err
}

func (e *export) Get(ctx context.Context, key table.Key) (table.Item, error) {
	e.letOthersRun()
	e.disk.catchUp(key)
	item, err := e.Table.Get(ctx, key)
	if key.Sort == "head" && item.Version != e.unread[key.Partition] {
		e.unread[key.Partition] = item.Version
	} else if key.Sort == "head" {
		delete(e.unread, key.Partition)
		e.taken <- struct{}{}
	}
	return item, err
}

func (e *export) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	e.letOthersRun()
	return e.disk.piecemeal.GetMany(ctx, keys)
}

func (e *export) Page(ctx context.Context, query table.Query) (table.Page, error) {
	e.letOthersRun()
	return e.disk.piecemeal.Page(ctx, query)
}

// restore loses the table, the stream and every process, and goes on with a backup in another table.
func (w *world) restore(t *testing.T, path string, into table.Table) {
	w.restores++
	w.disk.whole.Table, w.disk.piecemeal.Table, w.disk.spreading, w.disk.refuses = into, &memtable.Table{}, nil, nil
	w.stream.outstanding, w.stream.undelivered = 0, map[table.Key]int{}
	for _, r := range w.stream.readers {
		r.waiting = nil
	}
	// Commits that were half visible have had their time.
	w.skip(time.Second)

	backup, err := backupfile.Open(path)
	require.NoError(t, err)
	defer backup.Close()
	command := &restoring{Table: into, Environment: environment.Real, world: w}
	require.NoError(t, localstack.Restore(t.Context(), backup, command, command, &localstack.Progress{Warn: t.Errorf}))
	require.NoError(t, into.Scan(t.Context(), func(item table.Item) error { return w.disk.piecemeal.Commit(background, table.Put(item)) }))
}

// restoring is the table and the clock of the command that restores. The stream and the auditor see what it commits.
type restoring struct {
	table.Table
	environment.Environment
	world *world
	mu    sync.Mutex
}

func (r *restoring) Now() time.Time { return epoch.Add(r.world.now) }

func (r *restoring) Commit(ctx context.Context, writes ...table.Write) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.Table.Commit(ctx, writes...); err != nil {
		return err
	}
	for _, write := range writes {
		if write.Item.Signal != "" {
			r.world.stream.append(write.Item, 0)
		}
	}
	// The backup's own items are no news to the auditor.
	if !writes[0].Alone {
		request := &audit.Request{}
		r.world.auditor.Begin(request)
		r.world.auditor.Landed(request, writes)
	}
	r.world.disk.lastLanding = r.world.now
	return nil
}
