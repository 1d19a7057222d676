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

// AC-35
func TestOnlyTheRunnersFinishedTurnOfThisRoundTakesAnUnguardedMove(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada")
		dev := w.Worker("dev")
		task := w.Create(harness.Assignee("dev"), harness.Reviewers("ada"))

		w.Approve(task.ID)
		w.Reevaluate(task.ID)
		w.Wake(task.ID, "ada")
		assert.Empty(t, w.Worker("ada").Claim(task.ID).HandOff("not hers to give").Handoff)
		failed := dev.Claim(task.ID)
		failed.End(api.TurnEnd{Outcome: api.Failed})
		failed.Finish()
		assert.Empty(t, w.Moves(task.ID))

		w.Wake(task.ID, "dev")
		earlier := dev.Claim(task.ID)
		w.Move(task.ID, "backlog")
		w.Move(task.ID, "work")
		assert.Equal(t, "work", earlier.Finish().StepID)
		assert.Equal(t, "review", dev.Claim(task.ID).Finish().StepID)
	})
}

func TestAMoveThatRequiresApprovalIsNeverAutomatic(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "scribe")
		task := w.Create(harness.Assignee("dev"), harness.Reviewers("@admin"), harness.On(w.Push(`
id: by-hand
steps:
  - id: work
    is_start_step: true
    events:
      on_enter: [{type: auto_start_agent}]
      on_turn_complete:
        - {type: move_to_next, config: {requires_approval: true}}
        - {type: queue_run, config: {target: "agent_profile_id:scribe"}}
  - id: review
    events:
      on_turn_complete:
        - {type: move_to_next, config: {requires_approval: true, wait_for_quorum: {role: reviewer, threshold: all_approve}}}
  - id: done
`)))
		assert.Equal(t, "work", w.Worker("dev").Claim(task.ID).Finish().StepID)
		assert.Equal(t, []string{"runner dev finished", "collaborator scribe queued"}, w.RunStates(task.ID))
		assert.Equal(t, "work", w.Worker("scribe").Claim(task.ID).Finish().StepID)

		w.Move(task.ID, "review")
		assert.True(t, w.Approve(task.ID).Guards[0].Satisfied)
		assert.Equal(t, "review", w.Reevaluate(task.ID).StepID)
	})
}

func TestTheAssigneeOutranksEachStepsAgentAndOnlyANewRunnerIsWoken(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("planner", "builder", "eve")
		task := w.Create(harness.On(w.Push(`
id: relay
steps:
  - {id: plan, is_start_step: true, agent_profile_id: planner, events: {on_enter: [{type: auto_start_agent}]}}
  - {id: build, agent_profile_id: builder, events: {on_enter: [{type: auto_start_agent}]}}
`)))
		w.Worker("planner").Claim(task.ID).Finish()
		w.Reassign(task.ID, "planner")
		assert.Equal(t, []string{"runner planner finished"}, w.RunStates(task.ID), "it was the runner already")

		w.Reassign(task.ID, "eve")
		assert.Equal(t, "eve", w.Move(task.ID, "build").Runner)
		assert.Equal(t, "builder", w.Reassign(task.ID, "").Runner)
		assert.Equal(t, []string{"runner eve cancelled", "runner builder queued"}, w.RunStates(task.ID))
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

func TestARunTokenTiesAVerdictToItsRound(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		ada := w.Worker("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		slow := ada.Claim(task.ID)
		w.Move(task.ID, "work")
		now := w.Move(task.ID, "review").Round

		assert.Contains(t, slow.Vote("approved", "Of the old work.").Note, "too late")
		_, err := slow.API.Approve(t.Context(), task.ID, api.Approval{InRound: api.InRound{Round: now}})
		harness.Refused(t, refusal.Invalid, err)
		slow.Finish()

		assert.Equal(t, []string{"reviewer ada queued"}, w.RunStates(task.ID))
		assert.True(t, ada.Claim(task.ID).Approve(task.ID).TransitionApplied)
	})
}

func TestTheHandoffCannotChangeUnderAReviewer(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada")
		dev := w.Worker("dev")
		task := w.Create(harness.Assignee("dev"), harness.Reviewers("ada"))
		dev.Claim(task.ID).HandOff("reviewed")
		w.Worker("ada").Claim(task.ID)

		w.Wake(task.ID, "dev")
		turn := dev.Claim(task.ID)
		_, err := turn.API.EndTurn(t.Context(), task.ID, api.TurnEnd{Handoff: api.Handoff{Revision: "never seen"}})
		harness.Refused(t, refusal.Conflict, err)
		assert.Equal(t, "reviewed", turn.Finish().Handoff.Revision)
	})
}

func TestTheHandoffThatPassedAGateStaysUntilTheTaskIsSentBack(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		dev := w.Worker("dev")
		id := w.Create(harness.Assignee("dev"), harness.Reviewers("@admin"), harness.Approvers("@admin")).ID
		dev.Claim(id).HandOff("reviewed")

		for _, step := range []string{"approval", "done"} {
			w.Approve(id)
			w.Wake(id, "dev")
			turn := dev.Claim(id)
			_, err := turn.API.EndTurn(t.Context(), id, api.TurnEnd{Handoff: api.Handoff{Revision: "never seen"}})
			assert.Contains(t, harness.Refused(t, refusal.Conflict, err), step)
			assert.Equal(t, "reviewed", turn.Finish().Handoff.Revision, step)
		}
		w.Move(id, "work")
		assert.Equal(t, "reworked", dev.Claim(id).HandOff("reworked").Handoff.Revision)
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

func TestAClaimThatOpensTheOnlySessionSettlesTheGateAndGetsNoTurn(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		w.SetSessionState(task.ID, w.Session(task.ID, "ada").ID, api.SessionIdle)
		require.False(t, w.RequestChanges(task.ID, "Wrong approach.").TransitionApplied)

		assert.Nil(t, harness.Must(w.Worker("ada").API.ClaimRun(t.Context(), api.RunClaim{TaskID: task.ID}))(t))
		assert.Equal(t, []string{"review > work (quorum)"}, w.Moves(task.ID))
	})
}
