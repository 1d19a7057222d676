package stories

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/harness"
)

func TestCastingPrefersTheOldestAgentThatIsNeitherAuthorNorSeated(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		for _, oldestFirst := range []string{"zed", "ada", "bob"} {
			w.Agent(oldestFirst, policy.Reviewer)
		}
		for _, c := range []struct {
			why, runner string
			approvers   []string
			want        string
		}{
			{"the oldest", "", nil, "zed"},
			{"not the runner", "zed", nil, "ada"},
			{"nor one seated in another role", "zed", []string{"ada"}, "bob"},
			{"unless only the runner is left", "zed", []string{"ada", "bob"}, "ada"},
		} {
			task := w.Create(harness.At("review"), harness.Assignee(c.runner), harness.Approvers(c.approvers...))
			assert.Equal(t, []string{"reviewer " + c.want + " queued"}, w.RunStates(task.ID), c.why)
		}
		named := w.Create(harness.At("review"), harness.Reviewers("bob"))
		assert.Equal(t, []string{"reviewer bob (manual)"}, w.Seating(named.ID), "a role that has someone is not cast")
	})
}

func TestOnlyTheRunnerReviewsItsOwnWorkAndNoAuthorReleasesIt(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agent("former", policy.Reviewer, policy.Approver)
		w.Agent("dev", policy.Approver)
		task := w.Create(harness.Assignee("former"))
		w.Reassign(task.ID, "dev")
		dev := w.Worker("dev")

		seats := dev.Claim(task.ID).Finish().Seats
		require.Len(t, seats, 1)
		assert.Equal(t, "dev", seats[0].AgentID)
		assert.True(t, seats[0].SelfReview)

		dev.Claim(task.ID).Approve(task.ID)
		snapshot := w.Snapshot(task.ID)
		assert.Equal(t, "approval", snapshot.StepID)
		assert.Equal(t, policy.Stuck, snapshot.State)
		assert.Equal(t, policy.SlateEmpty, snapshot.Guards[0].Reason)
		assert.True(t, w.Seat(task.ID, policy.Approver, "former").Seat.SelfReview, "an author's seat is marked, however it came about")
	})
}

// AC-15: the verdict is kept though its move could not be made, and the stream makes the move.
func TestAVerdictWhoseMoveCouldNotBeCastIsSettledFromTheStream(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		w.Agent("boss", policy.Approver)
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		w.Deliver()

		heal := w.Table.Fail(harness.Reads("cast#"), assert.AnError)
		recorded := w.Worker("ada").Approve(task.ID)
		assert.False(t, recorded.TransitionApplied)
		assert.Equal(t, []api.Decision{recorded.Decision}, w.Decisions(task.ID))
		failed := w.DeliverChanges(w.TakeChanges())
		require.Len(t, failed, 1, "while the fault lasts, the record must come again")
		assert.Empty(t, w.Moves(task.ID))

		heal()
		assert.Empty(t, w.DeliverChanges(failed))
		assert.Empty(t, w.DeliverChanges(failed))
		assert.Equal(t, []string{"review > approval (quorum)"}, w.Moves(task.ID))
		assert.Equal(t, []string{"approver boss queued"}, w.RunStates(task.ID))
	})
}
