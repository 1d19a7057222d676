package stories

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/test/harness"
)

func TestASubmissionStartsAgainAtTheFirstGateAndReopensAnEndedTask(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		uma, ann, ben := w.Person("uma"), w.Person("ann"), w.Person("ben")
		id := uma.Create(harness.At("review"), harness.Revision("A"), harness.Reviewers("@ann"), harness.Approvers("@ben")).ID
		ann.Approve(id)

		second := uma.Submit(id, "B").Task
		assert.Equal(t, "review", second.StepID)
		assert.Equal(t, api.Submission{Number: 2, Revision: "B"}, second.Submission)
		ann.ApproveRound(id, second.Round)
		ben.ApproveRound(id, second.Round+1)
		require.Equal(t, "done released", placeOf(w, id))

		third := uma.Submit(id, "C").Task
		assert.Equal(t, "review", placeOf(w, id))
		assert.Nil(t, third.Release)
		ends := w.Activity(id, "task_ended")
		require.Len(t, ends, 1)
		assert.Equal(t, api.Details{Outcome: api.OutcomeReleased, Submission: 2, Revision: "B", ApprovedBy: []string{"ann", "ben"}}, ends[0].Details)
	})
}

func TestOnlyTheOneWhoRejectedItCanHaveTheSameWorkJudgedAgain(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		uma, ann := w.Person("uma"), w.Person("ann")
		id := uma.Create(harness.At("review"), harness.Revision("A"), harness.Reviewers("@ann")).ID
		ann.RequestChanges(id, "No tests.")
		rejected := uma.Task(id)
		assert.Empty(t, rejected.Quorum.Attention, "it waits for its author")

		repeated := uma.Submit(id, "A")
		assert.False(t, repeated.Submitted)
		assert.NotEmpty(t, repeated.Note)
		assert.Equal(t, rejected, repeated.Task)

		again := ann.Submit(id, "A")
		require.True(t, again.Submitted)
		assert.True(t, ann.ApproveRound(id, again.Task.Round).TransitionApplied, "asking again made no author of her")
	})
}

func TestCancellingEndsATaskWithItsRunsAndSessionsUntilItIsSubmittedAgain(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		uma, ada := w.Person("uma"), w.Worker("ada")
		id := w.Create(unanimousReview(w), harness.At("review"), harness.Revision("A"), harness.Reviewers("ada")).ID
		turn := ada.Claim(id)
		assert.Contains(t, harness.Refused(t, refusal.Invalid, harness.ErrorOf(uma.API.Cancel(t.Context(), id, " "))), "reason")

		harness.Must(uma.API.Cancel(t.Context(), id, "Not needed."))(t)
		assert.Equal(t, http.StatusUnauthorized, turn.Send(http.MethodPost, "/tasks/"+id+"/approve", nil).Status)
		assert.False(t, ada.Approve(id).Counted)
		assert.Equal(t, "review cancelled", placeOf(w, id))
		assert.Equal(t, []string{"reviewer ada cancelled"}, w.RunStates(id))
		harness.Refused(t, refusal.Conflict, harness.ErrorOf(uma.API.Cancel(t.Context(), id, "Twice.")))

		require.True(t, uma.Submit(id, "A").Submitted)
		ada.Claim(id).Approve(id)
		assert.Equal(t, "done released", placeOf(w, id))
	})
}

func TestAHandOffDuringATurnTakesEffectWhenTheTurnFinishes(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		id := w.Create(harness.Assignee("dev"), harness.Reviewers("@ann")).ID
		turn := w.Worker("dev").Claim(id)

		assert.True(t, harness.Must(turn.API.HandOff(t.Context(), id, api.Handoff{Revision: "A"}))(t).Pending)
		result := harness.Must(turn.CallTool(t.Context(), api.HandOffTool, map[string]any{"summary": "With tests.", "revision": "B"}))(t)
		require.False(t, result.IsError, harness.Text(result))
		assert.Equal(t, "work", placeOf(w, id))

		task := turn.Finish()
		assert.Equal(t, "review", task.StepID)
		assert.Equal(t, api.Handoff{Summary: "With tests.", Revision: "B"}, task.Handoff)
	})
}

func TestAHandOffOutsideATurnStandsForOneAndIsTheRunnersAlone(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada")
		id := w.Create(harness.Assignee("dev"), harness.Reviewers("ada")).ID
		handOff := func(agentID string) string {
			return harness.Text(harness.Must(w.Session(id, agentID).CallTool(t.Context(), api.HandOffTool, map[string]any{"revision": "A"}))(t))
		}

		assert.Regexp(t, "^forbidden: .*not the runner", handOff("ada"))
		assert.Contains(t, handOff("dev"), `"step_id":"review"`)
		assert.Equal(t, api.Submission{Number: 1, Revision: "A"}, w.Task(id).Submission)
	})
}
