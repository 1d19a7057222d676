package sqlite

import (
	"context"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
)

// stall holds a first commit in its transaction until release is called, so that later ones queue.
func (t *Table) stall(tb testing.TB) (release func()) {
	tb.Helper()
	t.writer.mu.Lock()
	done := make(chan error)
	go func() { done <- t.Commit(tb.Context(), table.Delete(key("nothing"))) }()
	t.awaitQueue(tb, 0)
	return func() {
		t.writer.mu.Unlock()
		require.NoError(tb, <-done)
	}
}

func (t *Table) awaitQueue(tb testing.TB, length int) {
	tb.Helper()
	require.Eventually(tb, func() bool {
		t.queue.mu.Lock()
		defer t.queue.mu.Unlock()
		return t.queue.busy && len(t.queue.waiting) == length
	}, time.Minute, time.Millisecond)
}

// asGroup makes the commits share a transaction, in order, and returns their outcomes.
func (t *Table) asGroup(tb testing.TB, commits ...[]table.Write) []error {
	tb.Helper()
	release := t.stall(tb)
	outcomes := make([]error, len(commits))
	var callers sync.WaitGroup
	for i, writes := range commits {
		callers.Go(func() { outcomes[i] = t.Commit(tb.Context(), writes...) })
		t.awaitQueue(tb, i+1)
	}
	release()
	callers.Wait()
	return outcomes
}

func TestCommitsInAGroupWinOrLoseAlone(t *testing.T) {
	opened := mustOpen(t, tempPath(t))
	absent := table.Condition{}

	outcomes := opened.asGroup(t,
		[]table.Write{put("first", 1), put("seat", 1).When(absent)},
		[]table.Write{put("rival", 1), put("seat", 1).When(absent)},
		[]table.Write{put("third", 1), table.Delete(key("seat")).When(table.Condition{Version: 1})},
	)

	assert.Equal(t, []error{nil, table.ErrConflict, nil}, outcomes)
	assert.Equal(t, []string{"first", "third"}, opened.column(t, "SELECT sk FROM items"))
	assert.Equal(t, []string{"first", "seat", "third"}, opened.column(t, "SELECT sk FROM changes"))
}

func TestAGroupCostsTheLogWhatOneCommitDoes(t *testing.T) {
	path := tempPath(t)
	opened := mustOpen(t, path)
	logSize := func() int64 {
		info, err := os.Stat(path + "-wal")
		require.NoError(t, err)
		return info.Size()
	}

	start := logSize()
	require.NoError(t, opened.Commit(t.Context(), put("a", 1)))
	afterOne := logSize()
	require.Equal(t, make([]error, 3), opened.asGroup(t, []table.Write{put("b", 1)}, []table.Write{put("c", 1)}, []table.Write{put("d", 1)}))

	assert.Equal(t, afterOne-start, logSize()-afterOne)
}

func TestACommitThatGivesUpInTheQueueIsNeverWritten(t *testing.T) {
	opened := mustOpen(t, tempPath(t))
	release := opened.stall(t)
	ctx, giveUp := context.WithCancel(t.Context())
	outcome := make(chan error)
	go func() { outcome <- opened.Commit(ctx, put("abandoned", 1)) }()
	opened.awaitQueue(t, 1)

	giveUp()
	require.ErrorIs(t, <-outcome, table.ErrUnavailable)
	release()

	require.NoError(t, opened.Commit(t.Context(), put("later", 1)))
	assert.Equal(t, []string{"later"}, opened.column(t, "SELECT sk FROM items"))
}

func TestAFullDiskFailsOnlyWhatDoesNotFitAndRecovers(t *testing.T) {
	opened := mustOpen(t, tempPath(t))
	opened.mustExec(t, "PRAGMA max_page_count = 10")
	large := []table.Write{put("seat", 1).When(table.Condition{}), put("large", 100<<10)}

	require.ErrorIs(t, opened.Commit(t.Context(), large...), table.ErrUnavailable)
	outcomes := opened.asGroup(t, []table.Write{put("before", 1)}, large, []table.Write{put("seen", 1)})
	require.NoError(t, outcomes[0])
	require.ErrorIs(t, outcomes[1], table.ErrUnavailable)
	require.NoError(t, outcomes[2])
	assert.Equal(t, []string{"before", "seen"}, opened.column(t, "SELECT sk FROM items"))

	opened.mustExec(t, "PRAGMA max_page_count = 1000")
	require.NoError(t, opened.Commit(t.Context(), large...))
	assert.Equal(t, []string{"before", "seen", "seat", "large"}, opened.column(t, "SELECT sk FROM changes"))
}

func TestAFileLockedForTooLongIsUnavailableAndRecovers(t *testing.T) {
	path := tempPath(t)
	opened, other := mustOpen(t, path), mustOpen(t, path)
	opened.mustExec(t, "PRAGMA busy_timeout = 1")

	other.mustExec(t, "BEGIN IMMEDIATE")
	require.ErrorIs(t, opened.Commit(t.Context(), put("a", 1)), table.ErrUnavailable)
	_, err := opened.Get(t.Context(), key("a"))
	require.ErrorIs(t, err, table.ErrNotFound, "reads go on")

	other.mustExec(t, "COMMIT")
	require.NoError(t, opened.Commit(t.Context(), put("a", 1)))
}
