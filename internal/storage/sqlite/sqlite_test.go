package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"quorate/internal/storage/table"
)

func tempPath(tb testing.TB) string { return filepath.Join(tb.TempDir(), "quorate.db") }

func mustOpen(tb testing.TB, path string) *Table {
	tb.Helper()
	opened, err := Open(path)
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, opened.Close()) })
	return opened
}

func key(sort string) table.Key { return table.Key{Partition: "task", Sort: sort} }

func put(sort string, bodyBytes int) table.Write {
	return table.Put(table.Item{Key: key(sort), Version: 1, Signal: "task", Body: make([]byte, bodyBytes)})
}

func (t *Table) mustExec(tb testing.TB, statement string) {
	tb.Helper()
	_, err := t.writer.conn.ExecContext(tb.Context(), statement)
	require.NoError(tb, err)
}

func (t *Table) column(tb testing.TB, query string) (values []string) {
	tb.Helper()
	rows, err := t.reader.db.Query(query)
	require.NoError(tb, err)
	defer rows.Close()
	for rows.Next() {
		var value string
		require.NoError(tb, rows.Scan(&value))
		values = append(values, value)
	}
	require.NoError(tb, rows.Err())
	return values
}

func TestFilesArePrivateAndNamedAsAsked(t *testing.T) {
	for _, name := range []string{"my data.db", "what?mode=ro", "a#b", "100%25", "données", ":memory:"} {
		dir := t.TempDir()
		t.Chdir(dir)
		opened := mustOpen(t, name)
		require.NoError(t, opened.Commit(t.Context(), put("a", 1)))

		files, err := os.ReadDir(dir)
		require.NoError(t, err)
		modes := map[string]os.FileMode{}
		for _, file := range files {
			info, err := file.Info()
			require.NoError(t, err)
			modes[file.Name()] = info.Mode()
		}
		assert.Equal(t, map[string]os.FileMode{name: 0o600, name + "-wal": 0o600, name + "-shm": 0o600}, modes)
	}
}

func TestCommitsAreSynced(t *testing.T) {
	const full = 2
	var synchronous int
	require.NoError(t, mustOpen(t, tempPath(t)).writer.conn.QueryRowContext(t.Context(), "PRAGMA synchronous").Scan(&synchronous))
	assert.Equal(t, full, synchronous)
}

func TestCloseLeavesOneFileAndRefusesCalls(t *testing.T) {
	path := tempPath(t)
	opened := mustOpen(t, path)
	require.NoError(t, opened.Commit(t.Context(), put("a", 1)))
	require.NoError(t, opened.Close())

	assert.NoFileExists(t, path+"-wal")
	require.ErrorIs(t, opened.Commit(t.Context(), put("b", 1)), table.ErrUnavailable)
	_, err := opened.Get(t.Context(), key("a"))
	require.ErrorIs(t, err, table.ErrUnavailable)
}

func TestAFileThatCannotBeReadIsRefusedUntouched(t *testing.T) {
	newer, foreign := tempPath(t), tempPath(t)
	opened := mustOpen(t, newer)
	opened.mustExec(t, fmt.Sprint("PRAGMA user_version = ", schemaVersion+1))
	require.NoError(t, opened.Close())
	require.NoError(t, os.WriteFile(foreign, []byte("somebody's notes, and no database at all"), 0o600))

	for path, message := range map[string]string{newer: "upgrade Quorate", foreign: "not a database"} {
		before, err := os.ReadFile(path)
		require.NoError(t, err)
		_, err = Open(path)
		require.ErrorContains(t, err, message)
		require.ErrorContains(t, err, path)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before, after)
	}
}

func TestSeveralCanCreateOneFileAtOnce(t *testing.T) {
	const openers = 6
	path := tempPath(t)
	var group errgroup.Group
	for i := range openers {
		group.Go(func() error {
			opened, err := Open(path)
			if err != nil {
				return err
			}
			return errors.Join(opened.Commit(t.Context(), put(fmt.Sprint(i), 1)), opened.Close())
		})
	}
	require.NoError(t, group.Wait())
	assert.Len(t, mustOpen(t, path).column(t, "SELECT sk FROM items"), openers)
}

func TestDeliveredChangesArePrunedWhileFollowing(t *testing.T) {
	opened := mustOpen(t, tempPath(t))
	require.NoError(t, opened.Commit(t.Context(), put("a", 1), put("b", 1), put("c", 1)))
	ctx, stop := context.WithCancel(t.Context())
	ignore := func(context.Context, []table.Change) error { return nil }
	var follower errgroup.Group
	follower.Go(func() error { return opened.Follow(ctx, ignore) })

	require.Eventually(t, func() bool { return len(opened.column(t, "SELECT sk FROM changes")) == 1 }, time.Minute, 20*time.Millisecond)
	require.ErrorIs(t, opened.Follow(ctx, ignore), table.ErrInvalid, "a second follower")

	stop()
	require.ErrorIs(t, follower.Wait(), context.Canceled)
}

func TestOnlyASignalledCommitWakesTheFollower(t *testing.T) {
	opened := mustOpen(t, tempPath(t))
	require.NoError(t, opened.Commit(t.Context(), table.Put(table.Item{Key: key("quiet")})))
	assert.Empty(t, opened.feed.wake)
	require.NoError(t, opened.Commit(t.Context(), put("a", 1)))
	assert.Len(t, opened.feed.wake, 1)
}
