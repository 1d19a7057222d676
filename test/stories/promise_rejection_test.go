package stories

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/test/harness"
)

// A rejection is heard, and an outcome says how a task ended.

func TestAnOutcomeFollowsTheVerdictsAndNotTheOrderOfTheSteps(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		ann := w.Person("ann")
		flow := afterWork(w, guardedStep("review", nil, "reviewer all_approve done", "reviewer any_reject undo"),
			doneStep, turnStep("undo"), "{id: abandoned}", "{id: cancelled}")
		review := func() string {
			return w.Create(flow, harness.At("review"), harness.Assignee("dev"), harness.Reviewers("@ann")).ID
		}
		approved, vetoed, dropped, forced := review(), review(), review(), review()

		ann.Approve(approved)
		ann.RequestChanges(vetoed, "Not wanted.")
		w.Worker("dev").Claim(vetoed).Finish()
		w.Move(dropped, "cancelled")
		w.Move(forced, "done")

		assert.Equal(t, "done released", placeOf(w, approved))
		assert.Equal(t, "abandoned rejected", placeOf(w, vetoed))
		assert.Equal(t, "cancelled cancelled", placeOf(w, dropped))
		assert.Equal(t, "done overridden", placeOf(w, forced))
	})
}

func TestRejectedWorkThatRunsOnToTheLastStepIsNotReleased(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		file := afterWorkFile(guardedStep("review", nil, "reviewer all_approve done", "reviewer any_reject fix"), turnStep("fix"), doneStep)
		pushed := harness.Must(w.API.PushWorkflows(t.Context(), []byte(file), false, false))(t)
		assert.Contains(t, strings.Join(pushed.Warnings, "\n"), "the task ends there as rejected")
		id := w.Create(harness.On("flow"), harness.At("review"), harness.Assignee("dev"), harness.Reviewers("@ann")).ID

		w.Person("ann").RequestChanges(id, "No tests.")
		task := w.Worker("dev").Claim(id).HandOff("B")

		assert.Equal(t, "done rejected", placeOf(w, id))
		assert.Nil(t, task.Release)
	})
}

func TestTheRejectionOfOneWhoHoldsBothRolesIsHeardAsAReviewers(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		flow := afterWork(w, guardedStep("review", nil, "reviewer any_reject work", "approver n_approve:1 done"), doneStep)
		id := w.Create(flow, harness.At("review"), harness.Reviewers("ada"), harness.Approvers("ada", "bob")).ID

		assert.True(t, w.Session(id, "ada").Vote("rejected", "No tests.").TransitionApplied)
		assert.False(t, w.Worker("bob").Approve(id).Counted)
		assert.Equal(t, "work", placeOf(w, id))
	})
}

func TestTheApprovalOfOneWhoHoldsBothRolesIsHeardAsAReviewers(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		flow := afterWork(w, guardedStep("review", nil, "reviewer all_approve done", "approver any_reject work"), doneStep)
		id := w.Create(flow, harness.At("review"), harness.Reviewers("@ann"), harness.Approvers("@ann")).ID

		w.Person("ann").Approve(id)
		assert.Equal(t, []string{"review > done (quorum)"}, w.Moves(id))
	})
}

func TestAllDecideNeverReleasesARejection(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		ahead := afterWorkFile(guardedStep("review", nil, "reviewer all_decide done", "reviewer any_reject work"), doneStep)
		assert.Contains(t, harness.Refused(t, refusal.Invalid, harness.ErrorOf(w.API.PushWorkflows(t.Context(), []byte(ahead), false, false))), "any_reject")

		flow := afterWork(w, guardedStep("review", nil, "reviewer all_decide done"), doneStep)
		id := w.Create(flow, harness.At("review"), harness.Reviewers("@ann")).ID
		w.Person("ann").RequestChanges(id, "No tests.")
		assert.Equal(t, api.OutcomeRejected, w.Task(id).Outcome)
	})
}

func TestAReviewerWhoIsAskedAgainIsAwaitedAgain(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		ada := w.Worker("ada")
		id := w.Create(unanimousReview(w), harness.At("review"), harness.Reviewers("ada", "bob")).ID
		ada.Approve(id)

		w.Wake(id, "ada")
		require.False(t, w.Worker("bob").Approve(id).TransitionApplied)
		assert.Equal(t, []string{"ada"}, w.Awaited(id))
		assert.True(t, ada.Claim(id).Vote("approved", "Still fine.").TransitionApplied)
	})
}

func TestTheReasonOfAMoveBackIsInTheRunnersPrompt(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		id := w.Create(harness.At("review"), harness.Assignee("dev"), harness.Reviewers("@ann")).ID
		harness.Must(w.API.Move(t.Context(), id, api.ManualMove{StepID: "work", Reason: "Use the paged endpoint"}))(t)

		turn := w.Worker("dev").Claim(id)
		assert.Contains(t, turn.Claimed.Prompt, "> Use the paged endpoint")
		assert.Equal(t, []string{"Use the paged endpoint"}, harness.Map(turn.TaskContext().Feedback, func(d api.Decision) string { return d.Comment }))
	})
}
