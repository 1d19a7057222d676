package tabletest

import (
	"context"
	"errors"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
	"quorate/test/testenv"
)

const patience = time.Minute

func signalled(version int64) table.Item {
	it := item("head", version)
	it.Step, it.Signal = "review", "task"
	return it
}

// followTo follows the feed until it has delivered the given version. After
// each earlier batch it calls meanwhile, if given, with the last version so far.
func followTo(t *testing.T, feed table.Feed, version int64, meanwhile func(seen int64)) (changes []table.Change) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), patience)
	defer stop()
	err := feed.Follow(ctx, func(_ context.Context, batch []table.Change) error {
		changes = append(changes, batch...)
		if seen := batch[len(batch)-1].Item.Version; seen == version {
			stop()
		} else if meanwhile != nil {
			meanwhile(seen)
		}
		return nil
	})
	require.ErrorIs(t, err, context.Canceled)
	return changes
}

func itemsOf(changes []table.Change) (items []table.Item) {
	for _, change := range changes {
		items = append(items, change.Item)
	}
	return items
}

func requireAscending(t *testing.T, changes ...table.Change) {
	t.Helper()
	previous := big.NewInt(-1)
	for _, change := range changes {
		sequence, isNumber := new(big.Int).SetString(change.Sequence, 10)
		require.True(t, isNumber, change.Sequence)
		require.Positive(t, sequence.Cmp(previous), "%s follows %s", sequence, previous)
		previous = sequence
	}
}

func TestTheFeedHoldsOnlyCommittedWritesWithASignal(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, s testenv.Store) {
		put(t, s, signalled(1), small("quiet"))
		changes := followTo(t, s.Feed, 3, func(seen int64) {
			lost := s.Table.Commit(t.Context(), table.Put(signalled(99)), table.Put(small("quiet")).When(table.Condition{}))
			require.ErrorIs(t, lost, table.ErrConflict)
			require.NoError(t, s.Table.Commit(t.Context(), table.Delete(key("head"))))
			put(t, s, signalled(seen+1))
		})
		assert.Equal(t, []table.Item{signalled(1), signalled(2), signalled(3)}, itemsOf(changes))
		requireAscending(t, changes...)
	})
}

func TestABacklogArrivesWhole(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, s testenv.Store) {
		want := numbered(2*table.MaxWrites+1, func(sort string) table.Item { return table.Item{Key: key(sort), Signal: "task"} })
		put(t, s, want...)
		put(t, s, signalled(1))
		assert.ElementsMatch(t, append(want, signalled(1)), itemsOf(followTo(t, s.Feed, 1, nil)))
	})
}

func TestTheFeedResumesAfterARestart(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, s testenv.Store) {
		var all []table.Change
		for version := int64(1); version <= 3; version++ {
			put(t, s, signalled(version))
			s = s.Reopen()
			changes := followTo(t, s.Feed, version, nil)
			require.Equal(t, []table.Item{signalled(version)}, itemsOf(changes))
			all = append(all, changes...)
		}
		requireAscending(t, all...)
	})
}

func TestARefusedBatchIsDeliveredAgain(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, s testenv.Store) {
		put(t, s, signalled(1))
		ctx, stop := context.WithTimeout(t.Context(), patience)
		defer stop()
		var refused []table.Change
		refusal := errors.New("not now")

		for _, feed := range []table.Feed{s.Feed, s.Feed} {
			err := feed.Follow(ctx, func(_ context.Context, batch []table.Change) error {
				refused = batch
				return refusal
			})
			require.ErrorIs(t, err, refusal)
		}

		assert.Equal(t, refused, followTo(t, s.Reopen().Feed, 1, nil))
	})
}

func TestTheFeedSeesAnotherWriter(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, s testenv.Store) {
		other := s.Reopen()
		put(t, other, signalled(1))
		changes := followTo(t, s.Feed, 2, func(int64) { put(t, other, signalled(2)) })
		assert.Equal(t, []table.Item{signalled(1), signalled(2)}, itemsOf(changes))
	})
}
