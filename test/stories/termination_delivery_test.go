package stories

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/harness"
)

// TERM-001.10
func TestTwoConcurrentLossesEndTheSessionOnce(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		task := w.Create(harness.At("review"), harness.Assignee("dev"))

		var losses sync.WaitGroup
		losses.Go(func() { assert.NoError(t, w.API.RemoveSeat(t.Context(), task.ID, policy.Reviewer, "dev", "")) })
		losses.Go(func() {
			_, err := w.API.Reassign(t.Context(), task.ID, api.Reassignment{AgentID: ""})
			assert.NoError(t, err)
		})
		losses.Wait()

		w.Await("the session has ended", func() bool { return len(w.Endings(task.ID)) > 0 })
		w.AwaitListed(api.TaskFilter{State: "stuck"}, task.ID)
		assert.Len(t, w.Endings(task.ID), 1)
	})
}

// TERM-001.11
func TestASessionEndsOnceForItsLastLossInWhateverOrderTheRecordsCome(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev", "ada")
		for _, reversed := range []bool{false, true} {
			task := w.Create(harness.At("review"), harness.Assignee("dev"))
			w.Seat(task.ID, policy.Reviewer, "ada")
			w.Reassign(task.ID, "")
			late := w.TakeChanges()
			if reversed {
				slices.Reverse(late)
			}

			require.Empty(t, w.DeliverChanges(late))
			assert.Equal(t, []string{"dev task_reassigned"}, w.Endings(task.ID))

			w.Deliver()
			commits := w.Table.CommitCount()
			require.Empty(t, w.DeliverChanges(late))
			assert.Equal(t, commits, w.Table.CommitCount(), "a repeat writes nothing")
		}
	})
}

// TERM-002.12
func TestALateRecordSparesAnAgentThatWasSeatedAgain(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		w.Deliver()
		w.Unseat(task.ID, policy.Reviewer, "ada")
		removal := w.TakeChanges()

		// The seat is given back after the reader has looked, and before it writes.
		admin := w.Elsewhere(w.Actor)
		w.Table.Before(harness.Commits, func() { admin.Seat(task.ID, policy.Reviewer, "ada") })
		require.Empty(t, w.DeliverChanges(removal))
		assert.Empty(t, w.Endings(task.ID))
		assert.Equal(t, map[string]int64{"reason=participant_removed;outcome=seat": 1}, w.Vars().Suppressed)

		// At this step the new seat is no capacity, but the removal is still not what took it away.
		w.Move(task.ID, "work")
		require.Empty(t, w.DeliverChanges(removal))
		assert.Empty(t, w.Endings(task.ID))
	})
}

func TestALateRecordSparesANewerSession(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		w.Unseat(task.ID, policy.Reviewer, "ada")
		removal := w.TakeChanges()
		require.Empty(t, w.DeliverChanges(removal))

		newer := w.Session(task.ID, "ada")
		require.Empty(t, w.DeliverChanges(removal))
		assert.Equal(t, newer.Session, w.Session(task.ID, "ada").Session)

		// Nor does it reach into another task that has since been given the id.
		require.NoError(t, w.API.DeleteTask(t.Context(), task.ID))
		w.Create(harness.ID(task.ID))
		w.Session(task.ID, "ada")
		require.Empty(t, w.DeliverChanges(removal))
		assert.Empty(t, w.Endings(task.ID))
	})
}

func TestListsEndUpRightThoughRecordsComeBackwardsAndTwice(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev", "ada")
		dev, ada := w.Worker("dev"), w.Worker("ada")
		task := w.Create(harness.Assignee("dev"), harness.Reviewers("ada"))
		dev.Claim(task.ID).Finish()
		changes := w.TakeChanges()

		slices.Reverse(changes)
		require.Empty(t, w.DeliverChanges(slices.Concat(changes, changes)))

		assert.Empty(t, dev.Inbox())
		assert.Equal(t, w.Runs(task.ID), ada.Inbox())
		assert.Len(t, w.Tasks(api.TaskFilter{StepID: "review"}), 1)
	})
}
