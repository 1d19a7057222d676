package stories

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/harness"
)

// reviewGate spells a workflow of work, review and done, in which review has these actions for a turn's end.
func reviewGate(id string, actions ...string) string {
	return fmt.Sprintf(`
id: %s
name: A review
steps:
  - {id: work, is_start_step: true}
  - id: review
    events:
      on_turn_complete: [%s]
  - id: done
`, id, strings.Join(actions, ", "))
}

// onQuorum spells a move that waits for the reviewers.
func onQuorum(threshold, step string) string {
	return fmt.Sprintf(`{type: move_to_step, config: {step_id: %s, wait_for_quorum: {role: reviewer, threshold: %q}}}`, step, threshold)
}

// standing spells a task's standing verdicts as "ada approved".
func standing(w *harness.World, taskID string) []string {
	return harness.Map(w.Decisions(taskID), func(d api.Decision) string { return d.DeciderID + " " + d.Decision })
}

// AC-34, AC-24b, AC-13, AC-14, AC-47, AC-57a: the call that completes the quorum has made the move by the time it answers.
func TestOneOfTwoApprovalsWaitsAndTwoAdvance(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		id := w.Create(harness.At("review"), harness.Reviewers("ada", "bob")).ID

		first := w.Session(id, "ada").Vote("approved", "The tests pass.")
		assert.False(t, first.TransitionApplied)
		var snapshot, want map[string]any
		require.NoError(t, json.Unmarshal([]byte(w.Send(http.MethodGet, "/tasks/"+id+"/quorum", nil).Body), &snapshot))
		require.NoError(t, json.Unmarshal([]byte(`{
			"step_id": "review", "round": 1, "state": "awaiting", "selected_guard": 0, "reevaluation_blocked": false,
			"guards": [
				{"target_step_id": "approval", "role": "reviewer", "threshold": "all_approve",
				 "required_count": 2, "received_count": 1, "satisfied": false, "reason": "threshold_not_met"},
				{"target_step_id": "work", "role": "reviewer", "threshold": "any_reject",
				 "required_count": 1, "received_count": 0, "satisfied": false, "reason": "threshold_not_met"}
			],
			"waiting_on": [{"role": "reviewer", "participant": "bob", "type": "agent"}], "attention": []
		}`), &want))
		assert.Subset(t, snapshot, want)

		second := w.Session(id, "bob").Vote("approved", "It reads well.")
		assert.True(t, second.TransitionApplied)
		assert.Equal(t, "approval", w.Task(id).StepID)
		assert.Equal(t, []string{"review > approval (quorum)"}, w.Moves(id))
	})
}

// AC-10, AC-12, AC-58, AC-63
func TestAnUnseatedPersonCanReturnATaskButNotAdvanceIt(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
		maya := w.Person("maya")

		approval := maya.Approve(id)
		assert.False(t, approval.Counted)
		assert.Contains(t, approval.Note, "no seat")
		assert.Zero(t, approval.Guards[0].ReceivedCount)

		veto := maya.RequestChanges(id, "It drops the audit log.")
		assert.True(t, veto.Counted)
		assert.True(t, veto.TransitionApplied)
		assert.Equal(t, api.Decision{
			ID: veto.Decision.ID, CreatedAt: veto.Decision.CreatedAt, TaskID: id, StepID: "review", Round: 1, ParticipantID: "user",
			DeciderType: "user", DeciderID: "maya", Role: policy.Approver, Decision: "changes_requested", Comment: "It drops the audit log.", Counted: true,
			KeyID: harness.Must(maya.API.Me(t.Context()))(t).KeyID,
		}, veto.Decision)
		assert.Equal(t, "work", w.Task(id).StepID)
	})
}

// AC-27, AC-45, AC-43b
func TestASecondVerdictSupersedesTheFirst(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		flow := w.Push(reviewGate("no-veto", onQuorum("all_approve", "done")))
		id := w.Create(harness.On(flow), harness.At("review"), harness.Reviewers("ada", "bob")).ID
		ada := w.Session(id, "ada")

		first, repeat := ada.Vote("approved", "Fine."), ada.Vote("approved", "Fine.")
		assert.NotEqual(t, first.DecisionID, repeat.DecisionID, "a repeat is a new verdict")
		assert.Equal(t, 1, repeat.Guards[0].ReceivedCount)
		assert.Zero(t, ada.Vote("rejected", "On second thoughts, no.").Guards[0].ReceivedCount)
		assert.False(t, w.Session(id, "bob").Vote("approved", "Fine.").TransitionApplied)

		assert.Equal(t, []string{"ada rejected", "bob approved"}, standing(w, id))
		all := w.AllDecisions(id)
		require.Len(t, all, 4)
		assert.Equal(t, all[1].CreatedAt, all[0].SupersededAt, "the old verdict ends at the instant that the new one begins")
		assert.Equal(t, all[2].CreatedAt, all[1].SupersededAt)
		assert.Zero(t, all[2].SupersededAt)

		assert.True(t, ada.Vote("approved", "I was wrong.").TransitionApplied)
	})
}

// AC-48
func TestAMoveIntoAFullStepIsStillAMove(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		flow := w.Push(strings.Replace(reviewGate("narrow", onQuorum("any_reject", "work")), "is_start_step: true", "is_start_step: true, wip_limit: 1", 1))
		occupant := w.Create(harness.On(flow)).ID
		w.Await("the step is full", func() bool { return !w.Task(occupant).Queued })
		id := w.Create(harness.On(flow), harness.At("review"), harness.Reviewers("ada")).ID

		assert.True(t, w.Session(id, "ada").Vote("rejected", "It leaks.").TransitionApplied)
		task := w.Task(id)
		assert.Equal(t, "work", task.StepID)
		assert.True(t, task.Queued)
	})
}
