package stories

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/test/harness"
)

// Field case: a reviewer's turn ends with no verdict.
func TestATurnWithNoVerdictOrThatFailsNeedsAttentionUntilItIsMadeUpFor(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob", "cy")
		ada, bob := w.Worker("ada"), w.Worker("bob")
		task := w.Create(harness.At("review"), harness.Reviewers("ada", "bob", "cy"))
		calm := w.Create()

		ada.Claim(task.ID).Finish()
		bob.Claim(task.ID).End(api.TurnEnd{Outcome: api.Failed})
		assert.Equal(t, []string{"no_verdict ada", "run_failed bob"}, w.Attention(task.ID))
		assert.Empty(t, w.Decisions(task.ID), "no verdict is invented")
		assert.Equal(t, []string{"ada", "bob", "cy"}, w.Awaited(task.ID))
		w.AwaitListed(api.TaskFilter{Attention: "no_verdict"}, task.ID)
		w.AwaitListed(api.TaskFilter{Attention: "false"}, calm.ID)

		ada.Approve(task.ID)
		assert.Equal(t, []string{"run_failed bob"}, w.Attention(task.ID))
		assert.Empty(t, w.Tasks(api.TaskFilter{Attention: "no_verdict"}))
		w.Wake(task.ID, "bob")
		assert.Empty(t, w.Tasks(api.TaskFilter{Attention: "true"}))

		bob.Claim(task.ID).Finish()
		assert.Equal(t, []string{"no_verdict bob"}, w.Attention(task.ID))
		w.Unseat(task.ID, policy.Reviewer, "bob")
		assert.Empty(t, w.Attention(task.ID))
	})
}

func TestAnOverdueRoundIsFlaggedOnceAndNeverMoved(t *testing.T) {
	t.Parallel()
	census := func(t *testing.T, w *harness.Local) followup.Census {
		return harness.Must(w.Server.Stack.Followup.TakeCensus(t.Context()))(t)
	}
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		flow := harness.On(pushExample(t, w.World, "two-reviewers-and-a-person"))
		task := w.Create(flow, harness.At("review"), harness.Reviewers("@admin"))
		w.Create(harness.At("review"))

		w.Clock.Advance(50 * time.Minute)
		w.Sweep()
		assert.Equal(t, followup.Census{Stuck: 1}, census(t, w))

		w.Clock.Advance(10 * time.Minute)
		assert.Equal(t, []string{"overdue"}, w.Attention(task.ID), "the task says so before any sweep")
		w.Sweep()
		w.Sweep()
		w.AwaitListed(api.TaskFilter{Attention: "overdue"}, task.ID)
		assert.Equal(t, followup.Census{Stuck: 1, NeedAttention: 1}, census(t, w))
		assert.Len(t, w.Activity(task.ID, "task_needs_attention"), 1)
		assert.Empty(t, w.Moves(task.ID))

		w.Approve(task.ID)
		w.Sweep()
		assert.Empty(t, w.Attention(task.ID))
		assert.Equal(t, followup.Census{Stuck: 1}, census(t, w))
	})
}

func TestPastMaxRoundsNoRunIsQueuedUntilAPersonAsks(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "eve", "ada")
		task := w.Create(harness.Assignee("dev"), harness.Reviewers("ada"), harness.On(w.Push(`
id: one-try
steps:
  - id: work
    is_start_step: true
    max_rounds: 1
    events: {on_enter: [{type: auto_start_agent}], on_turn_complete: [{type: move_to_next}]}
  - id: review
    events:
      on_turn_complete: [{type: move_to_previous, config: {wait_for_quorum: {role: reviewer, threshold: any_reject}}}]
`)))
		ada, eve := w.Worker("ada"), w.Worker("eve")
		w.Worker("dev").Claim(task.ID).Finish()
		ada.RequestChanges(task.ID, "No tests.")
		w.Reassign(task.ID, "eve")

		assert.Empty(t, w.Runs(task.ID))
		w.AwaitListed(api.TaskFilter{Attention: "round_limit"}, task.ID)
		_, err := eve.API.Wake(t.Context(), task.ID, api.WakeRequest{Party: harness.Party("eve")})
		harness.Refused(t, refusal.Forbidden, err)

		w.Person("pat").Wake(task.ID, "eve")
		assert.Empty(t, w.Attention(task.ID))
		turn := eve.Claim(task.ID)
		require.Len(t, turn.Claimed.Feedback, 1)
		turn.Finish()

		ada.RequestChanges(task.ID, "Still none.")
		assert.Equal(t, []string{"round_limit"}, w.Attention(task.ID), "asking lifts the hold for one round")
	})
}
