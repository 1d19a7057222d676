package stories

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/test/harness"
)

// Field case: a reviewer's turn ends with no verdict.
func TestATurnWithNoVerdictOrThatFailsNeedsAttentionUntilItIsMadeUpFor(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada", "bob", "cy")
		w.Server.RunBackground(t)
		ada, bob := w.Worker("ada"), w.Worker("bob")
		task := w.Create(harness.At("review"), harness.Reviewers("ada", "bob", "cy"))
		calm := w.Create(harness.At("backlog"))

		ada.Claim(task.ID).Finish()
		failEveryTry(w, bob, task.ID)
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
		flow := harness.On(w.Push(strings.Replace(reviewGate("timed", onQuorum("all_approve", "done")), "events:", "overdue_after: 1h\n    events:", 1)))
		maya := w.Person("maya")
		task := w.Create(flow, harness.At("review"), harness.Reviewers("@maya"))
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

		maya.Approve(task.ID)
		w.Sweep()
		assert.Empty(t, w.Attention(task.ID))
		assert.Equal(t, followup.Census{Stuck: 1}, census(t, w))
	})
}
