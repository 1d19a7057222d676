package stories

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/test/harness"
)

var exitedWith7 = api.TurnEnd{Outcome: api.Failed, Failure: api.Failure{Cause: api.FailureExitCode, ExitCode: 7}}

// failEveryTry fails an agent's run for good. It sits out the pauses on the clock.
func failEveryTry(w *harness.Local, agent harness.Actor, taskID string) {
	for range 3 {
		agent.Claim(taskID).End(exitedWith7)
		w.Clock.Advance(time.Minute)
	}
}

func TestAFailedRunIsTriedThreeTimesAfterGrowingPauses(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev := w.Worker("dev")
		task := w.Create(harness.Assignee("dev"))
		claim := func(taskID string) *api.Turn {
			w.Deliver()
			return harness.Must(dev.API.ClaimRun(t.Context(), api.RunClaim{TaskID: taskID}))(t)
		}

		turn := dev.Claim(task.ID)
		for failures, pause := range []time.Duration{10 * time.Second, time.Minute} {
			turn.End(exitedWith7)
			failed := turn.End(exitedWith7) // A report that is sent again is one failure.
			run := w.Runs(task.ID)[0]
			assert.Equal(t, failures+1, run.Failures)
			assert.Equal(t, pause, run.RetryAt.Sub(failed.UpdatedAt))
			assert.Empty(t, w.Attention(task.ID))
			assert.Regexp(t, `^Try \d of 3 by dev failed: its command exited with code 7. It is tried again at`, failed.Quorum.Findings[0].Message)
			assert.Nil(t, claim(task.ID))
			assert.Nil(t, claim(""))
			assert.Len(t, dev.Inbox(), 1)
			_, err := turn.API.EndTurn(t.Context(), task.ID, api.TurnEnd{Handoff: api.Handoff{Revision: "late"}})
			harness.Refused(t, refusal.Conflict, err)

			w.Clock.Advance(pause)
			w.Sweep()
			assert.Len(t, w.Activity(task.ID, "run_queued"), failures+2, "what starts workers on this event is told once the run can be claimed")
			next := claim("")
			require.NotNil(t, next)
			assert.Equal(t, 360, next.LeaseSeconds, "the default, which sets how many heartbeats are paid for")
			turn = harness.Turn{Actor: dev.As(next.Token), Claimed: *next}
		}
		turn.End(api.TurnEnd{Outcome: api.Failed, Failure: api.Failure{Cause: api.FailureSignal, Signal: 9}})
		assert.Equal(t, []string{"run_failed dev"}, w.Attention(task.ID))
		assert.Equal(t, api.Failure{Cause: api.FailureSignal, Signal: 9}, w.Runs(task.ID)[0].Failure)
		assert.Equal(t, "The run of dev failed: its command was ended by signal 9.", w.Task(task.ID).Quorum.Findings[0].Message)
		assert.Len(t, w.Activity(task.ID, "run_paused"), 2)
		assert.Equal(t, api.Failure{Cause: api.FailureSignal, Signal: 9}, w.Activity(task.ID, "run_failed")[0].Details.Failure)
	})
}

func TestAFailureCanCarryNoText(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		task := w.Create(harness.Assignee("dev"))
		turn := w.Worker("dev").Claim(task.ID)
		for _, end := range []api.TurnEnd{
			{Outcome: api.Failed, Failure: api.Failure{Cause: "the password is hunter2"}},
			{Outcome: api.Failed, Failure: api.Failure{Cause: api.FailureLeaseExpired}},
			{Outcome: api.Failed, Failure: api.Failure{Cause: api.FailureExitCode}},
			{Outcome: api.Failed, Failure: api.Failure{Cause: api.FailureSignal, Signal: 256}},
			{Outcome: api.Failed, Failure: api.Failure{Cause: api.FailureTimeout, ExitCode: 1}},
			{Failure: exitedWith7.Failure},
		} {
			_, err := turn.API.EndTurn(t.Context(), task.ID, end)
			harness.Refused(t, refusal.Invalid, err)
		}
		assert.Equal(t, api.Held, turn.Heartbeat())
	})
}

func TestARunThatIsGivenBackUsesUpNoTry(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		ada := w.Worker("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		for range 4 {
			turn := ada.Claim(task.ID)
			harness.Must(turn.API.GiveBack(t.Context(), task.ID))(t)
			requireVoid(t, turn)
		}
		turn := ada.Claim(task.ID)
		assert.Zero(t, turn.Claimed.Run.Failures)
		assert.True(t, turn.Approve(task.ID).TransitionApplied)
	})
}

func TestARunThatHasVotedIsNotTakenAgain(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob", "cy")
		task := w.Create(harness.At("review"), harness.Reviewers("ada", "bob", "cy"))
		ada, bob := w.Worker("ada").Claim(task.ID), w.Worker("bob").Claim(task.ID)
		voted := func() bool { return harness.Must(ada.API.Heartbeat(t.Context(), task.ID))(t).Voted }
		ada.Decide(task.ID, "commented", "Still reading.")
		assert.False(t, voted())
		ada.Approve(task.ID)
		assert.True(t, voted())
		bob.Approve(task.ID)

		ada.End(exitedWith7)
		harness.Must(bob.API.GiveBack(t.Context(), task.ID))(t)
		assert.Equal(t, []string{"reviewer ada failed", "reviewer bob finished", "reviewer cy queued"}, w.RunStates(task.ID))
		assert.Empty(t, w.Attention(task.ID))
	})
}

func TestTheServerEndsATurnAtItsTimeoutWhateverItsWorkerDoes(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		flow := w.Push(`{id: timed, steps: [{id: review, turn_timeout: 15m, gate: {reject: dropped, pass: done, require: [{name: Ada, agents: [ada]}]}}, {id: done}, {id: dropped}]}`)
		task := w.Create(harness.On(flow))
		ada := w.Worker("ada")
		turn := ada.Claim(task.ID)
		assert.Equal(t, 900.0, turn.Claimed.TimeoutSeconds)
		for range 2 {
			w.Clock.Advance(7 * time.Minute)
			assert.Equal(t, api.Held, turn.Heartbeat())
			w.Sweep()
		}

		w.Clock.Advance(time.Minute)
		_, heartbeat := turn.API.Heartbeat(t.Context(), task.ID)
		_, verdict := turn.API.Approve(t.Context(), task.ID, api.Approval{})
		_, completion := turn.API.EndTurn(t.Context(), task.ID, api.TurnEnd{})
		for _, err := range []error{heartbeat, verdict, completion} {
			assert.Contains(t, harness.Refused(t, refusal.Unauthenticated, err), "turn_timeout", "the sweep has yet to come")
		}
		w.Sweep()
		assert.Equal(t, api.Failure{Cause: api.FailureTimeout}, w.Runs(task.ID)[0].Failure)
		requireVoid(t, turn)

		w.Clock.Advance(time.Minute)
		assert.True(t, ada.Claim(task.ID).Approve(task.ID).TransitionApplied)
	})
}

func TestOneRequestWakesEveryFailedRunOfAnAgent(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev", "other")
		dev := w.Worker("dev")
		for _, id := range []string{"failed", "reassigned", "paused", "running", "queued"} {
			w.Create(harness.ID(id), harness.Assignee("dev"))
		}
		failEveryTry(w, dev, "failed")
		failEveryTry(w, dev, "reassigned")
		w.Reassign("reassigned", "other")
		failEveryTry(w, w.Worker("other"), "reassigned")
		dev.Claim("paused").End(exitedWith7)
		dev.Claim("running")
		w.Deliver()

		wake := func() []string {
			runs := harness.Must(client.All(t.Context(), func(ctx context.Context, page api.Page) (api.RunList, error) {
				return w.API.WakeFailed(ctx, "dev", api.Page{Limit: 1, Cursor: page.Cursor})
			}))(t)
			return harness.Map(runs, func(run api.Run) string { return run.TaskID })
		}
		assert.ElementsMatch(t, []string{"failed", "paused"}, wake())
		assert.Empty(t, wake())
		assert.Zero(t, dev.Claim("failed").Claimed.Run.Failures)
		assert.Zero(t, dev.Claim("paused").Claimed.Run.Failures)
		assert.Equal(t, []string{"run_failed other"}, w.Attention("reassigned"))

		_, err := w.API.WakeFailed(t.Context(), "nobody", api.Page{})
		harness.Refused(t, refusal.NotFound, err)
	})
}
