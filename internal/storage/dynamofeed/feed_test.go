//go:build integration

package dynamofeed_test

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
	"quorate/test/testenv"
	"quorate/test/testenv/dynamoproxy"
)

func head(version int64) table.Write {
	return table.Put(table.Item{Partition: "task", Sort: "head", Version: version, Signal: "task"})
}

// follow returns the versions of the first count changes, or of those that came before ctx was cancelled.
func follow(ctx context.Context, t *testing.T, s testenv.Store, count int) (versions []int64) {
	t.Helper()
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	err := s.Reopen().Feed.Follow(ctx, func(_ context.Context, batch []table.Change) error {
		for _, change := range batch {
			versions = append(versions, change.Item.Version)
		}
		if len(versions) >= count {
			stop()
		}
		return nil
	})
	require.ErrorIs(t, err, context.Canceled)
	return versions
}

func play(s testenv.Store, shards ...scriptedShard) { s.Proxy.SetHook((&script{shards: shards}).hook) }

func TestChildrenWaitForTheirParent(t *testing.T) {
	t.Parallel()
	s := testenv.DynamoDB(t)
	play(s,
		scriptedShard{id: "left", parent: "parent", records: []int{3}},
		scriptedShard{id: "parent", parent: "aged-out", records: []int{1, gap, gap, 2}, closed: true},
		scriptedShard{id: "right", parent: "parent", records: []int{4}},
	)
	versions := follow(t.Context(), t, s, 4)
	assert.Equal(t, []int64{1, 2}, versions[:2])
	assert.ElementsMatch(t, []int64{3, 4}, versions[2:])
}

func TestAStreamThatWasTurnedOffIsReadToItsEndAndThenReported(t *testing.T) {
	t.Parallel()
	s := testenv.DynamoDB(t)
	s.Proxy.SetHook((&script{disabled: true, shards: []scriptedShard{{id: "last", records: []int{1, 2}, closed: true}}}).hook)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()

	delivered := 0
	err := s.Feed.Follow(ctx, func(_ context.Context, batch []table.Change) error {
		delivered += len(batch)
		return nil
	})
	require.ErrorContains(t, err, "turned off")
	assert.Equal(t, 2, delivered)
}

func TestAShardThatOpensLaterIsFound(t *testing.T) {
	t.Parallel()
	s := testenv.DynamoDB(t)
	parent := scriptedShard{id: "parent", records: []int{1}, closed: true}
	before := &script{shards: []scriptedShard{parent}}
	s.Proxy.SetHook(func(call dynamoproxy.Call) dynamoproxy.Fault {
		if call.Operation == "GetRecords" {
			play(s, parent, scriptedShard{id: "child", parent: "parent", records: []int{2}})
		}
		return before.hook(call)
	})
	assert.Equal(t, []int64{1, 2}, follow(t.Context(), t, s, 2))
}

func TestAnExpiredIteratorLosesAndRepeatsNothing(t *testing.T) {
	t.Parallel()
	s := testenv.DynamoDB(t)
	s.Proxy.SetHook((&script{shards: []scriptedShard{{id: "only", records: []int{1, 2, 3}}}, expireAt: 2}).hook)
	assert.Equal(t, []int64{1, 2, 3}, follow(t.Context(), t, s, 3))
}

func TestARestartAfterALongPauseTakesWhatIsLeft(t *testing.T) {
	t.Parallel()
	s := testenv.DynamoDB(t)
	play(s, scriptedShard{id: "old", records: []int{1}, closed: true}, scriptedShard{id: "new", parent: "old", records: []int{2}})
	require.Equal(t, []int64{1, 2}, follow(t.Context(), t, s, 2))

	play(s, scriptedShard{id: "new", parent: "old", records: []int{7, 8}})
	assert.Equal(t, []int64{7, 8}, follow(t.Context(), t, s, 2))

	checkpoints, err := s.Table.Page(t.Context(), table.Query{Partition: "stream-checkpoints"})
	require.NoError(t, err)
	assert.Len(t, checkpoints.Items, 1, "the old shard's checkpoint is pruned")
}

// It is not parallel, since it takes over the default logger.
func TestAShardThatAgedOutHalfReadIsReported(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	s := testenv.DynamoDB(t)
	play(s, scriptedShard{id: "read", records: []int{1}, closed: true}, scriptedShard{id: "half-read", parent: "read", records: []int{2, 3}})
	require.Equal(t, []int64{1, 2}, follow(t.Context(), t, s, 2))

	play(s, scriptedShard{id: "new", parent: "aged-out", records: []int{9}})
	assert.Equal(t, []int64{9}, follow(t.Context(), t, s, 1))

	assert.Contains(t, log.String(), `may have been missed" shard=half-read`)
	assert.NotContains(t, log.String(), "shard=read")
}

func TestACheckpointCausesNoFurtherCheckpoint(t *testing.T) {
	t.Parallel()
	s := testenv.DynamoDB(t)
	require.NoError(t, s.Table.Commit(t.Context(), head(1)))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var reads atomic.Int64
	s.Proxy.Reset()
	s.Proxy.SetHook(func(call dynamoproxy.Call) dynamoproxy.Fault {
		if call.Operation == "GetRecords" && reads.Add(1) == 7 {
			stop()
		}
		return nil
	})

	require.Equal(t, []int64{1}, follow(ctx, t, s, 2))

	assert.Len(t, slices.DeleteFunc(s.Proxy.Calls(), func(call dynamoproxy.Call) bool { return !call.IsWrite() }), 1)
}

func TestACancelledTransactionIsNotDelivered(t *testing.T) {
	t.Parallel()
	s := testenv.DynamoDB(t)
	failing := table.Delete(table.Key{Partition: "task", Sort: "absent"}).When(table.Condition{Version: 1})
	var once sync.Once
	s.Proxy.SetHook(func(call dynamoproxy.Call) dynamoproxy.Fault {
		if call.Operation == "GetRecords" {
			once.Do(func() {
				assert.ErrorIs(t, s.Table.Commit(t.Context(), head(99), failing), table.ErrConflict)
				assert.NoError(t, s.Table.Commit(t.Context(), head(1)))
			})
		}
		return nil
	})
	assert.Equal(t, []int64{1}, follow(t.Context(), t, s, 1))
}

func TestATableWithNoStreamIsRefusedClearly(t *testing.T) {
	t.Parallel()
	s := testenv.DynamoDB(t)
	s.Proxy.SetHook(func(dynamoproxy.Call) dynamoproxy.Fault { return dynamoproxy.Succeed(object{"Table": object{}}) })
	require.ErrorContains(t, s.Feed.Follow(t.Context(), nil), "needs a stream with the view type NEW_IMAGE")
}
