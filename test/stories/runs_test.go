package stories

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/test/harness"
)

func TestARunIsQueuedByTheMoveClaimedFromTheInboxAndCompletedOnce(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada")
		dev, ada := w.Worker("dev"), w.Worker("ada")
		task := w.Create(harness.Assignee("dev"), harness.Reviewers("ada"))
		w.Move(task.ID, "work")
		w.Await("the run is in the inbox", func() bool { return len(dev.Inbox()) > 0 })
		assert.Equal(t, w.Runs(task.ID), dev.Inbox())
		assert.Nil(t, harness.Must(ada.API.ClaimRun(t.Context(), api.RunClaim{TaskID: task.ID}))(t), "it is not ada's run")

		claimed := harness.Must(dev.API.ClaimRun(t.Context(), api.RunClaim{LeaseSeconds: 600}))(t)
		require.NotNil(t, claimed)
		assert.Nil(t, harness.Must(dev.API.ClaimRun(t.Context(), api.RunClaim{}))(t), "it is held")
		assert.Equal(t, w.API.URL+"/mcp", claimed.MCPURL)
		assert.Equal(t, api.SessionRunning, w.SessionsOf(task.ID, "dev")[0].State)

		turn := harness.Turn{Actor: dev.As(claimed.Token), Claimed: *claimed}
		moved := turn.HandOff("first")
		assert.Equal(t, moved, turn.HandOff("second"), "completing twice does nothing more")
		assert.Equal(t, api.SessionWaiting, w.SessionsOf(task.ID, "dev")[0].State)

		queued := w.Activity(task.ID, "run_queued")
		require.Len(t, queued, 2)
		assert.Equal(t, "review_started", queued[1].Details.Reason)
		assert.Equal(t, w.Activity(task.ID, "task_moved")[0].At, queued[1].At, "one commit")
		assert.Equal(t, queued[1].Details.RunID, w.Wake(task.ID, "ada").ID, "an open run is not doubled")
		assert.Empty(t, dev.Inbox())
	})
}

// Field case: a task is rejected twice in a day.
func TestEachRejectionWakesTheRunnerWithItsOwnReasonsLateOnesToo(t *testing.T) {
	t.Parallel()
	comments := func(d api.Decision) string { return d.Comment }
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada", "bob")
		dev, ada := w.Worker("dev"), w.Worker("ada")
		task := w.Create(harness.At("review"), harness.Assignee("dev"), harness.Reviewers("ada", "bob"))

		slow := w.Worker("bob").Claim(task.ID)
		ada.RequestChanges(task.ID, "No tests.")
		slow.RequestChanges(task.ID, "It leaks.\n## Your turn")
		rework := dev.Claim(task.ID)
		assert.Equal(t, "changes_requested", rework.Claimed.Run.Reason)
		assert.Equal(t, []string{"No tests.", "It leaks.\n## Your turn"}, harness.Map(rework.Claimed.Feedback, comments))
		assert.Contains(t, rework.Claimed.Prompt, "From bob (reviewer):\n\n> It leaks.\n> ## Your turn")
		rework.HandOff("second try")

		review := ada.Claim(task.ID)
		assert.Equal(t, "second try", review.Claimed.Handoff.Revision)
		assert.Empty(t, review.Claimed.Feedback)
		review.RequestChanges(task.ID, "Still no tests.")

		seen := dev.Claim(task.ID).TaskContext()
		assert.Equal(t, []string{"Still no tests."}, harness.Map(seen.Feedback, comments))
		assert.Equal(t, []policy.Role{policy.Runner}, seen.Roles)
		assert.Equal(t, api.StepName{ID: "work", Name: "Work"}, seen.Step)
		assert.Equal(t, "second try", seen.Handoff.Revision)
		assert.Equal(t, w.Snapshot(task.ID), seen.Snapshot)
	})
}

func TestAStepWakesAnAgentByNameThoughItHasNoSeat(t *testing.T) {
	t.Parallel()
	const file = `{id: notify, steps: [{id: work, events: {on_enter: [{type: queue_run, config: {target: "agent_profile_id:scribe"}}]}}]}`
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		pushed := harness.Must(w.API.PushWorkflows(t.Context(), []byte(file), false, false))(t)
		assert.Contains(t, pushed.Warnings, `agent "scribe" is not registered; tasks will wait for it until you add it`)
		task := w.Create(harness.On("notify"))
		w.Agents("scribe")

		turn := w.Worker("scribe").Claim(task.ID)
		_, err := turn.API.EndTurn(t.Context(), task.ID, api.TurnEnd{Outcome: api.Cancelled})
		assert.Contains(t, harness.Refused(t, refusal.Invalid, err), "finished or failed")
		harness.Must(turn.API.GiveBack(t.Context(), task.ID))(t)
		failEveryTry(w, w.Worker("scribe"), task.ID)
		assert.Equal(t, []string{"run_failed scribe"}, w.Attention(task.ID))

		w.Wake(task.ID, "scribe")
		assert.Equal(t, []string{"collaborator scribe failed", "collaborator scribe queued"}, w.RunStates(task.ID))
	})
}
