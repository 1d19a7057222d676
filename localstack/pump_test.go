package localstack_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

func parkedCount(t *testing.T, w *harness.Local) int {
	t.Helper()
	return len(harness.Must(w.Store.Table.Page(t.Context(), table.Query{Partition: "parked"}))(t).Items)
}

func TestAPoisonousRecordIsParkedAndRetriedEvenAfterARestart(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		leave := func(id string) {
			w.Create(harness.ID(id), harness.At("review"), harness.Reviewers("@pat"))
			w.Unseat(id, policy.Reviewer, "pat")
		}
		leave("poisonous")
		heal := w.Table.Fail(harness.Reads("task#poisonous"), assert.AnError)
		stop := w.Server.RunBackground(t)
		w.Await("both of its records are parked", func() bool { return parkedCount(t, w) == 2 })

		leave("sound")
		w.AwaitEndings("sound", "@pat participant_removed")
		w.Await("a retry has failed", func() bool { return strings.Contains(w.Logs.String(), "2 still fail") })
		stop()
		heal()
		assert.Empty(t, w.Endings("poisonous"))

		harness.Start(t, w.Store.Reopen())
		w.AwaitEndings("poisonous", "@pat participant_removed")
		w.AwaitListed(api.TaskFilter{State: "stuck"}, "poisonous", "sound")
		w.Await("nothing is parked", func() bool { return parkedCount(t, w) == 0 })
	})
}

// watchedFeed notes the partitions whose changes it delivers.
type watchedFeed struct {
	table.Feed
	seen sync.Map
}

func (f *watchedFeed) Follow(ctx context.Context, deliver func(context.Context, []table.Change) error) error {
	return f.Feed.Follow(ctx, func(ctx context.Context, changes []table.Change) error {
		for _, change := range changes {
			f.seen.Store(change.Item.Partition, true)
		}
		return deliver(ctx, changes)
	})
}

func TestARestartGoesOnFromTheCheckpoint(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		stop := w.Server.RunBackground(t)
		w.Create(harness.ID("delivered"))
		w.AwaitListed(api.TaskFilter{}, "delivered")
		// Once a later batch is under way, the first one is done.
		w.Create(harness.ID("last"))
		w.AwaitListed(api.TaskFilter{}, "delivered", "last")
		stop()
		w.Create(harness.ID("meanwhile"))

		reopened := w.Store.Reopen()
		feed := &watchedFeed{Feed: reopened.Feed}
		harness.Start(t, reopened, func(config *localstack.Config) { config.Feed = feed })

		w.AwaitListed(api.TaskFilter{}, "delivered", "last", "meanwhile")
		_, repeated := feed.seen.Load("task#delivered")
		assert.False(t, repeated)
	})
}

func TestARecordParkedInANewerFormatStaysParked(t *testing.T) {
	t.Parallel()
	w := harness.NewLocal(t, testenv.SQLite(t))
	const emptyMap = 0xa0
	unknown := table.Item{Partition: "parked", Sort: "1", Format: store.Format + 1, Body: []byte{emptyMap}}
	require.NoError(t, w.Store.Table.Commit(t.Context(), table.Put(unknown)))

	w.Server.RunBackground(t)

	w.Await("it has been tried", func() bool { return strings.Contains(w.Logs.String(), "1 still fail") || parkedCount(t, w) == 0 })
	assert.Equal(t, 1, parkedCount(t, w))
}
