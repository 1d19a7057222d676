package stories

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
)

// Field cases: reject, rework, return to review; who released this task. AC-31, AC-56
func TestTheNextRoundStartsCleanAndEachMoveNamesItsVerdicts(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada", "bob")
		id := w.Create(harness.At("review"), harness.Assignee("dev"), harness.Reviewers("ada", "bob"), harness.Approvers("@maya")).ID
		ada, bob := w.Session(id, "ada"), w.Session(id, "bob")
		ada.Vote("approved", "Fine.")
		rejection := bob.Vote("rejected", "It leaks.")
		assert.Equal(t, []string{"ada approved", "bob rejected"}, standing(w, id), "the verdicts stay in view during the rework")

		task := w.Worker("dev").Claim(id).Finish()
		assert.Equal(t, 3, task.Round)
		assert.Empty(t, w.AllDecisions(id))
		assert.Equal(t, "review", w.Reevaluate(id).StepID, "the old rejection does not count against it")
		ada.TaskContext()
		bob.TaskContext()
		bobAgain := bob.Vote("approved", "The leak is gone.")
		assert.False(t, bobAgain.TransitionApplied, "nor the old approval for it")
		adaAgain := ada.Vote("approved", "Still fine.")
		release := harness.Must(w.Person("maya").API.Approve(t.Context(), id, api.Approval{Round: 4}))(t)

		w.Move(id, "review")
		w.Move(id, "approval")
		assert.Empty(t, w.AllDecisions(id))
		assert.Equal(t, []string{
			"review > work (quorum)", "work > review (turn)", "review > approval (quorum)", "approval > done (quorum)",
			"done > review (manual)", "review > approval (override)",
		}, w.Moves(id))
		moves := w.Activity(id, "task_moved")
		assert.Equal(t, []string{rejection.DecisionID}, moves[0].Details.DecisionIDs)
		assert.ElementsMatch(t, []string{adaAgain.DecisionID, bobAgain.DecisionID}, moves[2].Details.DecisionIDs)
		assert.Equal(t, []string{release.Decision.ID}, moves[3].Details.DecisionIDs)
		assert.Equal(t, release.Decision, w.Activity(id, "task_decision_recorded")[4].Decision, "the trail keeps what the list has cleared")
	})
}

// Field case: a slow approval of round 1 arrives when the task is back at the same step. AC-37
func TestASlowApprovalOfAnEarlierRoundIsStoredAndNotCounted(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("slow")
		id := w.Create(harness.At("review"), harness.Reviewers("slow", "@maya")).ID
		slow, maya := w.Worker("slow").Claim(id), w.Person("maya")
		maya.RequestChanges(id, "It leaks.")
		w.Move(id, "review")
		maya.Approve(id)

		vote := slow.Vote("approved", "The first draft was fine.")
		assert.False(t, vote.TransitionApplied)
		assert.Contains(t, vote.Note, `moved on from what was judged at step "review"`)
		assert.True(t, vote.Guards[1].Satisfied, "it sees the guards as its own round left them")

		lateVeto := harness.Must(maya.API.RequestChanges(t.Context(), id, api.ChangeRequest{Comment: "A stale tab.", Round: 1}))(t)
		assert.False(t, lateVeto.Counted || lateVeto.TransitionApplied)

		task := w.Reevaluate(id)
		assert.Equal(t, "review", task.StepID)
		assert.Equal(t, 1, task.Quorum.Guards[0].ReceivedCount)
		assert.Equal(t, []string{"maya approved"}, standing(w, id))
		stored := w.Activity(id, "task_decision_recorded")[2].Decision
		assert.Equal(t, vote.DecisionID, stored.ID)
		assert.Equal(t, 1, stored.Round)
		assert.True(t, stored.Late)
	})
}

// AC-26
func TestVerdictsKeepTheirOrderWhenTheClockRunsBackwards(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		id := w.Create(harness.At("review"), harness.Reviewers("ada", "@maya")).ID
		maya := w.Person("maya")
		maya.Approve(id)
		w.Clock.Advance(-time.Hour)
		maya.Decide(id, "abstained", "I have doubts.")

		all := w.AllDecisions(id)
		require.Len(t, all, 2)
		assert.Equal(t, "abstained", all[1].Decision)
		assert.True(t, all[1].CreatedAt.After(all[0].CreatedAt))
		assert.Zero(t, w.Snapshot(id).Guards[0].ReceivedCount)
	})
}
