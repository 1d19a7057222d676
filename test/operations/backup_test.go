// Package operations tests what an operator does: back up, restore, reindex and watch.
package operations

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/storage/backupfile"
	"quorate/internal/storage/table"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// office has the people who review a task on the default workflow.
type office struct {
	*harness.Local
	rita, paul harness.Actor
}

func newOffice(t *testing.T, store testenv.Store) office {
	w := harness.NewLocal(t, store)
	w.Agents("dev")
	return office{w, w.Person("rita"), w.Person("paul")}
}

func (o office) atReview(id string) string {
	o.Create(harness.ID(id), harness.Assignee("dev"), harness.Reviewers("@rita"), harness.Approvers("@paul"))
	return o.Move(id, "review").ID
}

// noSnapshots has a table backed up as DynamoDB is.
type noSnapshots struct{ table.Table }

func strict(t *testing.T) *localstack.Progress { return &localstack.Progress{Warn: t.Errorf} }

func backUp(t *testing.T, from table.Table) (path string) {
	path = filepath.Join(t.TempDir(), "backup")
	require.NoError(t, localstack.Backup(t.Context(), from, path, strict(t)))
	return path
}

func restore(t *testing.T, path string, into table.Table) error {
	backup := harness.Must(backupfile.Open(path))(t)
	defer backup.Close()
	return localstack.Restore(t.Context(), backup, into, hurried{&harness.Clock{}}, strict(t))
}

func itemsOf(t *testing.T, from table.Table, partitions string) map[table.Key]table.Item {
	items := map[table.Key]table.Item{}
	require.NoError(t, from.Scan(t.Context(), func(item table.Item) error {
		if item.Signal = ""; strings.HasPrefix(item.Partition, partitions) {
			items[item.Key] = item
		}
		return nil
	}))
	return items
}

// history keeps each task's items as each of its commits left them.
type history struct {
	table.Table

	mu        sync.Mutex
	now       map[string]map[table.Key]table.Item
	atVersion map[string]map[table.Key]table.Item
}

func (h *history) Commit(ctx context.Context, writes ...table.Write) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.Table.Commit(ctx, writes...); err != nil || writes[0].Item.Sort != "head" {
		return err
	}
	head := writes[0].Item
	items := map[table.Key]table.Item{}
	maps.Copy(items, h.now[head.Partition])
	for _, write := range writes {
		if write.Item.Signal = ""; write.Delete {
			delete(items, write.Item.Key)
		} else if write.Item.Partition == head.Partition {
			items[write.Item.Key] = write.Item
		}
	}
	h.now[head.Partition], h.atVersion[fmt.Sprint(head.Partition, head.Version)] = items, items
	return nil
}

func TestABackupUnderLoadHoldsEveryTaskAsACommitLeftIt(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, from testenv.Store) {
		past := &history{Table: from.Table, now: map[string]map[table.Key]table.Item{}, atVersion: map[string]map[table.Key]table.Item{}}
		o := newOffice(t, testenv.Store{Table: past, Feed: from.Feed})
		var ids []string
		for i := range 4 {
			ids = append(ids, o.atReview(fmt.Sprint("task-", i)))
		}
		o.Deliver()
		sendBack := func(id string) {
			o.rita.RequestChanges(id, "Once more.")
			o.Move(id, "review")
		}

		// A round closes between the reads of each task's head and of its history, twice over.
		racing := &harness.Table{Table: from.Table}
		var turn sync.Mutex
		raced := map[string]int{}
		racing.Intercept(func(_ context.Context, call harness.Call) error {
			turn.Lock()
			defer turn.Unlock()
			if id, ofTask := strings.CutPrefix(call.Keys[0].Partition, "task#"); ofTask && call.Keys[0].Sort == "" && raced[id] < 2 {
				raced[id]++
				sendBack(id)
			}
			return nil
		})
		backups := []string{backUp(t, noSnapshots{racing})}
		require.Len(t, raced, len(ids))

		var stop atomic.Bool
		var load sync.WaitGroup
		begun := make(chan struct{})
		load.Go(func() {
			close(begun)
			for i := 0; i < 40 && !stop.Load(); i++ {
				sendBack(ids[i%len(ids)])
			}
		})
		<-begun
		backups = append(backups, backUp(t, from.Table))
		stop.Store(true)
		load.Wait()

		for _, path := range backups {
			testenv.EachStore(t, func(t *testing.T, into testenv.Store) {
				require.NoError(t, restore(t, path, into.Table))
				for _, id := range ids {
					items := itemsOf(t, into.Table, "task#"+id)
					assert.Equal(t, past.atVersion[fmt.Sprint("task#"+id, items[table.Key{Partition: "task#" + id, Sort: "head"}].Version)], items, id)
				}

				w := harness.NewWorld(t, harness.Start(t, into).Admin)
				rita, paul := w.As(o.rita.API.Credential), w.As(o.paul.API.Credential)
				for _, id := range ids {
					if w.Task(id).StepID != "review" {
						w.Move(id, "review")
					}
					rita.ApproveRound(id, w.Task(id).Round)
					paul.ApproveRound(id, w.Task(id).Round)
				}
				w.Await("every task to be listed as released and no other way", func() bool {
					return len(w.Tasks(api.TaskFilter{Outcome: "released"})) == len(ids) && len(itemsOf(t, into.Table, "list#open#")) == 0
				})
			})
		}
	})
}

func TestARestoreRepeatsOnlyWhatTheFeedHadNotDelivered(t *testing.T) {
	from := testenv.SQLite(t)
	o := newOffice(t, from)
	o.atReview("delivered")
	ctx, cancel := context.WithCancel(t.Context())
	require.ErrorIs(t, from.Feed.Follow(ctx, func(context.Context, []table.Change) error { cancel(); return nil }), context.Canceled)
	o.Create(harness.ID("pending"))

	into := &harness.Table{Table: testenv.SQLite(t).Table}
	require.NoError(t, restore(t, backUp(t, from.Table), into))

	changes := slices.DeleteFunc(into.Changes(), func(c table.Change) bool { return c.Item.Partition == "rechecks" })
	assert.Equal(t, []string{"task#pending"}, harness.Map(changes, func(c table.Change) string { return c.Item.Partition }))
}

func TestADamagedBackupIsRefusedBeforeAFolderIsMade(t *testing.T) {
	o := newOffice(t, testenv.SQLite(t))
	o.atReview("t")
	path := backUp(t, o.Store.Table)
	assert.Equal(t, os.FileMode(0o600), harness.Must(os.Stat(path))(t).Mode().Perm())
	whole := harness.Must(os.ReadFile(path))(t)
	flipped := slices.Clone(whole)
	flipped[len(whole)/2] ^= 1

	folder := filepath.Join(t.TempDir(), "new")
	for name, damaged := range map[string][]byte{
		"empty": nil, "text": []byte("notes"), "half": whole[:len(whole)/2], "one byte short": whole[:len(whole)-1],
		"one bit wrong": flipped, "with more after it": append(slices.Clone(whole), "and some more text"...),
	} {
		require.NoError(t, os.WriteFile(path, damaged, 0o600))
		assert.ErrorContains(t, localstack.RestoreFile(t.Context(), path, localstack.Folder(folder), "", strict(t)), "damaged", name)
		assert.NoDirExists(t, folder, name)
	}
}

func TestABackupReplacesNothingButABackup(t *testing.T) {
	store := testenv.SQLite(t)
	path := backUp(t, store.Table)
	require.NoError(t, localstack.Backup(t.Context(), store.Table, path, strict(t)))

	require.NoError(t, os.WriteFile(path, []byte("notes"), 0o600))
	assert.ErrorContains(t, localstack.Backup(t.Context(), store.Table, path, strict(t)), "is not replaced")
	assert.Equal(t, "notes", string(harness.Must(os.ReadFile(path))(t)))
}

func TestOnlyAnEmptyStoreIsRestoredInto(t *testing.T) {
	o := newOffice(t, testenv.SQLite(t))
	o.atReview("t")
	path := backUp(t, o.Store.Table)
	testenv.EachStore(t, func(t *testing.T, into testenv.Store) {
		// A new stack's sweep does this much.
		require.NoError(t, localstack.Reindex(t.Context(), into.Table, 0, strict(t)))
		require.NoError(t, restore(t, path, into.Table))

		before := itemsOf(t, into.Table, "")
		assert.ErrorContains(t, restore(t, path, into.Table), "not empty")
		assert.Equal(t, before, itemsOf(t, into.Table, ""))
	})
}

func TestARestoreThatWasCutShortIsNotServedAndCanBeFinished(t *testing.T) {
	o := newOffice(t, testenv.SQLite(t))
	o.atReview("t")
	path, folder := backUp(t, o.Store.Table), localstack.Folder(t.TempDir())
	storage := harness.Must(localstack.OpenStorage(t.Context(), folder, ""))(t)
	defer func() { assert.NoError(t, storage.Close()) }()
	failing := &harness.Table{Table: storage.Table}
	failing.Fail(func(call harness.Call) bool { return call.Commit && len(call.Keys) > 1 }, table.ErrInvalid)
	require.ErrorIs(t, restore(t, path, failing), table.ErrInvalid)

	assert.ErrorContains(t, localstack.Serve(t.Context(), localstack.Options{Folder: folder}), "has not finished")
	assert.ErrorContains(t, restore(t, backUp(t, o.Store.Table), storage.Table), "not empty", "another backup")
	require.NoError(t, localstack.RestoreFile(t.Context(), path, folder, "", strict(t)))
	assert.Equal(t, itemsOf(t, o.Store.Table, "task#"), itemsOf(t, storage.Table, "task#"))
}
