package stories

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/test/harness"
)

// pastTheLease is longer than the lease that harness.Claim asks for.
const pastTheLease = 11 * time.Minute

func requireVoid(t *testing.T, turn harness.Turn) {
	t.Helper()
	taskID := turn.Claimed.Run.TaskID
	_, heartbeat := turn.API.Heartbeat(t.Context(), taskID)
	_, verdict := turn.API.Approve(t.Context(), taskID, api.Approval{})
	_, completion := turn.API.EndTurn(t.Context(), taskID, api.TurnEnd{})
	for _, err := range []error{heartbeat, verdict, completion} {
		require.Contains(t, harness.Refused(t, refusal.Unauthenticated, err), "lease")
	}
}

func TestHeartbeatsKeepALeaseWithoutWritingTheTask(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		task := w.Create(harness.Assignee("dev"))
		turn := w.Worker("dev").Claim(task.ID)
		before := w.Task(task.ID)

		for range 2 {
			w.Clock.Advance(pastTheLease * 2 / 3)
			assert.Equal(t, api.Held, turn.Heartbeat())
			w.Sweep()
		}
		assert.Equal(t, before, w.Task(task.ID), "updated_at moves with every write of the head")

		// This heartbeat comes after the sweep has found the lease expired, and before it commits.
		w.Clock.Advance(pastTheLease)
		w.Table.Before(harness.Commits, func() { turn.Heartbeat() })
		w.Sweep()
		assert.Equal(t, "review", turn.Finish().StepID)
	})
}

func TestAnExpiredLeaseVoidsItsTokenAndTheThirdFailsTheRun(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		ada := w.Worker("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))

		var turns []harness.Turn
		for attempt, status := range []string{"queued", "queued", "failed"} {
			turn := ada.Claim(task.ID)
			assert.Equal(t, attempt+1, turn.Claimed.Run.Attempt)
			w.Clock.Advance(pastTheLease)
			w.Sweep()
			assert.Equal(t, []string{"reviewer ada " + status}, w.RunStates(task.ID))
			requireVoid(t, turn)
			turns = append(turns, turn)
		}
		assert.Equal(t, []string{"run_failed ada"}, w.Attention(task.ID))

		w.Wake(task.ID, "ada")
		assert.True(t, ada.Claim(task.ID).Approve(task.ID).TransitionApplied)
		for _, turn := range turns {
			requireVoid(t, turn)
		}
	})
}

func TestAnotherWorkerTakesUpARunWhoseWorkerWentQuiet(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		first, second := w.Worker("dev"), w.Worker("dev")
		task := w.Create(harness.Assignee("dev"))
		lost := harness.Must(first.API.ClaimRun(t.Context(), api.RunClaim{TaskID: task.ID, LeaseSeconds: 1}))(t)

		w.Await("the sweep has put the run back", func() bool { return w.Runs(task.ID)[0].Status == api.Queued })
		turn := second.Claim(task.ID)

		assert.Equal(t, lost.Run.ID, turn.Claimed.Run.ID)
		requireVoid(t, harness.Turn{Actor: first.As(lost.Token), Claimed: *lost})
		assert.Equal(t, "review", turn.Finish().StepID)
	})
}

func TestOfTwoWorkersThatRaceForARunOneGetsIt(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev := w.Worker("dev")
		rival := w.Elsewhere(dev)
		task := w.Create(harness.Assignee("dev"))

		w.Table.Before(harness.Commits, func() { rival.Claim(task.ID) })
		assert.Nil(t, harness.Must(dev.API.ClaimRun(t.Context(), api.RunClaim{TaskID: task.ID}))(t))
		assert.Len(t, w.Activity(task.ID, "run_claimed"), 1)
	})
}

func TestRivalWorkersDrainAQueueWithNoRunLostOrDoubled(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev := w.Worker("dev")
		flow := harness.On(w.Push(`{id: chore, steps: [{id: work, is_start_step: true, events: {on_enter: [{type: auto_start_agent}]}}]}`))
		tasks := make([]string, w.Size(1000, 24))
		for i := range tasks {
			tasks[i] = w.Create(flow, harness.ID(fmt.Sprintf("task-%04d", i)), harness.Assignee("dev")).ID
		}
		w.Deliver()
		w.Server.RunBackground(t)

		claims := make(chan string, len(tasks))
		var workers sync.WaitGroup
		for _, worker := range []harness.Actor{dev, dev, w.Elsewhere(dev), w.Elsewhere(dev)} {
			workers.Go(func() {
				for range tasks {
					turn, err := worker.API.ClaimRun(t.Context(), api.RunClaim{LeaseSeconds: 600})
					if !assert.NoError(t, err) || turn == nil {
						return
					}
					claims <- turn.Run.TaskID
					_, err = worker.API.As(turn.Token).EndTurn(t.Context(), turn.Run.TaskID, api.TurnEnd{})
					assert.NoError(t, err)
				}
			})
		}
		go func() { workers.Wait(); close(claims) }()

		var claimed []string
		for id := range claims {
			claimed = append(claimed, id)
		}
		slices.Sort(claimed)
		assert.Equal(t, tasks, claimed)
		assert.Empty(t, dev.Inbox())
	})
}

func TestDispatchAndSweepTouchOnlyTheTasksThatConcernThem(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev := w.Worker("dev")
		w.Sweep() // The first one also checks the stored format.
		for _, id := range []string{"idle", "due", "due-later"} {
			w.Create(harness.ID(id), harness.Assignee("dev"))
		}
		dev.Claim("due")
		w.Clock.Advance(pastTheLease)
		dev.Claim("due-later")
		w.Deliver()

		var read sync.Map
		w.Table.Intercept(func(_ context.Context, call harness.Call) error {
			for _, key := range call.Keys {
				if !call.Commit && !strings.HasPrefix(key.Partition, "list#due#") {
					read.Store(key.Partition, true)
				}
			}
			return nil
		})
		w.Sweep()

		var partitions []any
		for partition := range read.Range {
			partitions = append(partitions, partition)
		}
		assert.Equal(t, []any{"task#due"}, partitions)
		assert.Equal(t, []string{"runner dev queued"}, w.RunStates("due"))
		if proxy := w.Store.Proxy; proxy != nil {
			assert.NotContains(t, proxy.Operations(), "Scan")
		}
	})
}
