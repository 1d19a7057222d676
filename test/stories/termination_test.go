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

const (
	suppressionRecord = "session termination suppressed"
	failedReadRecord  = "session termination skipped"
)

// Field case: the runner's fallback review seat is claimed.
// TERM-001.1, TERM-001.3, TERM-001.4, TERM-002.1, TERM-003.4, TERM-004.1, TERM-004.3, TERM-004.4.
func TestTheRunnerKeepsItsSessionWhenItsReviewSeatIsClaimedAndLosesItWhenReassigned(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev", "ada", "eve")
		task := w.Create(harness.At("review"), harness.Assignee("dev"))
		turn := w.Worker("dev").Claim(task.ID)
		before := w.SessionsOf(task.ID, "dev")

		assert.Equal(t, api.Claimed, w.Seat(task.ID, policy.Reviewer, "ada").Outcome)
		afterClaim := w.Task(task.ID)
		w.Deliver()

		assert.Equal(t, before, w.SessionsOf(task.ID, "dev"))
		assert.Equal(t, afterClaim, w.Task(task.ID), "a suppression writes nothing")
		assert.Equal(t, []string{"reviewer dev cancelled", "reviewer ada queued"}, w.RunStates(task.ID))
		assert.Equal(t, api.Cancelled, turn.Heartbeat())
		assert.Equal(t, []map[string]any{{
			"level": "INFO", "msg": suppressionRecord + ": a capacity is retained",
			"task_id": task.ID, "agent_profile_id": "dev", "reason": "participant_seat_claimed", "outcome": "runner",
		}}, w.Logs.Records(suppressionRecord))

		w.Reassign(task.ID, "eve")
		w.Deliver()

		ended := w.SessionsOf(task.ID, "dev")
		require.Len(t, ended, 1)
		assert.Equal(t, api.SessionCompleted, ended[0].State)
		assert.Equal(t, "task_reassigned", ended[0].Reason)
		assert.Equal(t, map[string]int64{"reason=participant_seat_claimed;outcome=runner": 1}, w.Vars().Suppressed)
		_, err := turn.API.Task(t.Context(), task.ID)
		harness.Refused(t, refusal.Unauthenticated, err)
	})
}

// TERM-001.2: were the lost capacity still seen, none of these would end.
// TERM-002.10: like every story, this runs on each store. TERM-003.5: no setting is involved.
// TERM-003.3: the pair's next session is found or created as ever.
func TestEachGuardedPathEndsTheSessionOfOneWithNothingLeft(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada", "bob")
		task := w.Create(harness.At("review"), harness.Assignee("dev"), harness.Reviewers("ada", "@pat"))
		first := w.Session(task.ID, "dev")

		w.Replace(task.ID, policy.Reviewer, "ada", "bob")
		w.Unseat(task.ID, policy.Reviewer, "pat")
		assert.Empty(t, w.Reassign(task.ID, "").Runner)
		w.AwaitEndings(task.ID, "ada participant_seat_claimed", "@pat participant_removed", "dev task_reassigned")

		second := w.Session(task.ID, "dev")
		assert.NotEqual(t, first.ID, second.ID)
		assert.Equal(t, second.Session, w.Session(task.ID, "dev").Session)
	})
}

// TERM-003.2
func TestReassignmentCancelsTheRunnersRunThoughItsSessionLivesOn(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev", "eve")
		task := w.Create(harness.Assignee("dev"))
		w.Seat(task.ID, policy.Watcher, "dev")
		turn := w.Worker("dev").Claim(task.ID)

		w.Reassign(task.ID, "eve")
		assert.Equal(t, []string{"runner dev cancelled", "runner eve queued"}, w.RunStates(task.ID))
		w.Deliver()

		assert.Equal(t, map[string]int64{"reason=task_reassigned;outcome=seat": 1}, w.Vars().Suppressed)
		assert.Equal(t, api.Cancelled, turn.Heartbeat())
		_, err := turn.API.EndTurn(t.Context(), task.ID, api.TurnEnd{Handoff: api.Handoff{Revision: "abandoned"}})
		harness.Refused(t, refusal.Conflict, err)
		after := turn.Finish()
		assert.Equal(t, "work", after.StepID, "a cancelled run moves nothing")
		assert.Empty(t, after.Handoff)

		reviewing := w.Create(harness.At("review"), harness.Assignee("dev"))
		w.Reassign(reviewing.ID, "eve")
		assert.Equal(t, []string{"reviewer dev queued"}, w.RunStates(reviewing.ID), "its review is not the runner's run")
	})
}

// TERM-002.8
func TestWithNoStepOnlyTheRunnerCountsAndWithNoTaskNothingIsKnown(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev", "eve")
		task := w.Create(harness.On(""), harness.Assignee("dev"))
		w.Session(task.ID, "dev")
		w.Reassign(task.ID, "eve")
		w.Session(task.ID, "eve")
		w.Reassign(task.ID, "dev")
		w.Deliver()
		assert.Equal(t, []string{"eve task_reassigned"}, w.Endings(task.ID))

		w.Reassign(task.ID, "")
		require.NoError(t, w.API.DeleteTask(t.Context(), task.ID))
		w.Deliver()
		assert.Equal(t, map[string]int64{
			"reason=task_reassigned;outcome=runner": 1, "reason=task_reassigned;outcome=read_failed": 1,
		}, w.Vars().Suppressed)
	})
}

// TERM-001.7, TERM-004.2
func TestAFailedReadEndsNothingAndIsTriedAgain(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		w.Deliver()
		w.Unseat(task.ID, policy.Reviewer, "ada")

		heal := w.Table.Fail(harness.Reads("task#"), assert.AnError)
		failed := w.DeliverChanges(w.TakeChanges())
		heal()

		assert.Empty(t, w.Endings(task.ID))
		assert.Empty(t, w.Logs.Records(suppressionRecord))
		records := w.Logs.Records(failedReadRecord)
		require.Len(t, records, 1)
		assert.Subset(t, records[0], map[string]any{"task_id": task.ID, "agent_profile_id": "ada", "error": assert.AnError.Error()})
		assert.Equal(t, map[string]int64{"reason=participant_removed;outcome=read_failed": 1}, w.Vars().Suppressed)

		assert.Empty(t, w.DeliverChanges(failed))
		assert.Equal(t, []string{"ada participant_removed"}, w.Endings(task.ID))
	})
}

func TestAnEndedSessionStaysAsItEnded(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		session := w.Session(task.ID, "ada")
		ended := w.SetSessionState(task.ID, session.ID, api.SessionFailed)

		assert.Equal(t, ended, w.SetSessionState(task.ID, session.ID, api.SessionFailed), "a repeat is no error")
		for _, state := range []api.SessionState{api.SessionRunning, api.SessionCompleted} {
			_, err := w.API.SetSessionState(t.Context(), task.ID, session.ID, state)
			assert.Contains(t, harness.Refused(t, refusal.Conflict, err), "final")
		}
		assert.Equal(t, []api.Session{ended}, w.Sessions(task.ID))
	})
}
