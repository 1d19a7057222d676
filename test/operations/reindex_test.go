package operations

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

func TestAReindexDoesWhatLostRecordsWouldHave(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, store testenv.Store) {
		o := newOffice(t, store)
		o.Agents("ada")
		released, deleted, unseated := o.atReview("released"), o.atReview("deleted"), o.atReview("unseated")
		o.Seat(unseated, policy.Reviewer, "ada")
		o.Session(unseated, "ada")
		o.Sweep()

		o.rita.Approve(released)
		o.paul.Approve(released)
		require.NoError(t, o.API.DeleteTask(t.Context(), deleted))
		o.Unseat(unseated, policy.Reviewer, "ada")
		o.atReview("new")
		lost := o.TakeChanges()

		progress := strict(t)
		require.NoError(t, localstack.Reindex(t.Context(), o.Table, 0, progress))

		assert.EqualValues(t, 3, progress.Reindexed.Load())
		assert.Positive(t, progress.Strays.Load())
		assert.Len(t, itemsOf(t, store.Table, "task#"+deleted), 1, "only an empty head is left")
		assert.Len(t, o.Endings(unseated), 1)
		assert.Len(t, o.Tasks(api.TaskFilter{Outcome: "open"}), 2)
		assert.Len(t, harness.Must(o.API.Audit(t.Context(), api.AuditFilter{Action: "task_ended"}, api.Page{}))(t).Entries, 1)

		o.Deliver()
		reindexed := itemsOf(t, store.Table, "")
		require.Empty(t, o.DeliverChanges(lost))
		assert.Equal(t, reindexed, itemsOf(t, store.Table, ""), "the records find nothing left to do")
	})
}

func TestAGapInAJournalIsSkippedAndReported(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, store testenv.Store) {
		o := newOffice(t, store)
		id := o.atReview("t")
		for range 8 {
			o.rita.RequestChanges(id, "Once more.")
			o.Move(id, "review")
		}
		o.Sweep()
		whole := o.Activity(id)
		// The gap is longer than the least that a page reads.
		for version := 3; version <= 15; version++ {
			require.NoError(t, store.Table.Commit(t.Context(), table.Delete(table.Key{Partition: "task#t", Sort: fmt.Sprintf("1#journal#%016x", version)})))
		}

		left := o.Activity(id)
		assert.Less(t, len(left), len(whole))
		assert.Equal(t, whole[0], left[0])
		assert.Equal(t, whole[len(whole)-1], left[len(left)-1])

		var newestFirst []api.Activity
		for page := (api.Page{Limit: 2}); len(newestFirst) <= len(left); {
			list := harness.Must(o.API.RecentActivity(t.Context(), id, page))(t)
			if newestFirst, page.Cursor = slices.Concat(newestFirst, list.Activity), list.NextCursor; page.Cursor == "" {
				break
			}
		}
		assert.Len(t, newestFirst, len(left))

		var warnings []string
		warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
		require.NoError(t, localstack.Reindex(t.Context(), store.Table, 0, &localstack.Progress{Warn: warn}))
		assert.Equal(t, []string{`task "t" has lost versions 3 to 15 of its journal; its trail skips them`}, warnings)
	})
}
