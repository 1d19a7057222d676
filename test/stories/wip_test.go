package stories

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/harness"
)

// narrowReview has a gate with a WIP limit, and a step on each side.
func narrowReview(limit int) string {
	return fmt.Sprintf(`
id: narrow
steps:
  - {id: work, is_start_step: true}
  - id: review
    wip_limit: %d
    events:
      on_enter:
        - {type: ensure_participant_seat, config: {role: reviewer}}
        - {type: queue_run_for_each_participant, config: {role: reviewer}}
      on_turn_complete: [{type: move_to_next, config: {wait_for_quorum: {role: reviewer, threshold: all_approve}}}]
  - id: done
`, limit)
}

func TestTwentyConcurrentArrivalsPassALimitOfTwoInOrder(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		flow := harness.On(w.Push(narrowReview(2)))
		instances := []harness.Actor{w.Actor, w.Elsewhere(w.Actor), w.Elsewhere(w.Actor)}
		tasks := make([]api.Task, 20)
		var arrivals sync.WaitGroup
		for i := range tasks {
			arrivals.Go(func() {
				var err error
				tasks[i], err = instances[i%len(instances)].API.CreateTask(t.Context(), harness.NewTask(flow, harness.At("review"), harness.Reviewers("@admin")))
				assert.NoError(t, err)
			})
		}
		arrivals.Wait()

		// Requests that overlap have no order, so the first two in are any two. The rest had to queue.
		var admitted, queue []api.Task
		for _, task := range tasks {
			if w.Task(task.ID).Queued {
				queue = append(queue, task)
			} else {
				admitted = append(admitted, task)
			}
		}
		require.Len(t, admitted, 2)
		slices.SortFunc(queue, func(a, b api.Task) int {
			return cmp.Or(a.RoundStartedAt.Compare(b.RoundStartedAt), cmp.Compare(a.ID, b.ID))
		})

		// Two leave at once each time, so that their admissions race.
		for order := slices.Concat(admitted, queue); len(order) > 0; order = order[2:] {
			for place, task := range order[:min(4, len(order))] {
				require.Equal(t, place >= 2, w.Task(task.ID).Queued)
			}
			var departures sync.WaitGroup
			for i, task := range order[:2] {
				departures.Go(func() {
					recorded, err := instances[i].API.Approve(t.Context(), task.ID, api.Approval{})
					assert.NoError(t, err)
					assert.True(t, recorded.TransitionApplied)
				})
			}
			departures.Wait()
		}
	})
}

// AC-48
func TestAMoveToAFullStepSucceedsAndItsEntryActionsWaitForAdmission(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agent("ada", policy.Reviewer)
		flow := harness.On(w.Push(narrowReview(1)))
		first, leaver := w.Create(flow, harness.At("review")), w.Create(flow, harness.At("review"))
		assert.False(t, first.Queued)

		waiting := w.Move(w.Create(flow).ID, "review")
		assert.True(t, waiting.Queued)
		assert.Empty(t, waiting.Seats)
		assert.Equal(t, policy.Awaiting, waiting.Quorum.State, "it has yet to be cast, and is not stuck")

		w.Move(leaver.ID, "work")
		assert.Empty(t, w.Runs(waiting.ID), "one that leaves the queue frees no slot")
		require.NoError(t, w.API.DeleteTask(t.Context(), first.ID))
		assert.Equal(t, []string{"reviewer ada queued"}, w.RunStates(waiting.ID))
	})
}

func TestTheReplyShowsAnAdmissionThatTheStreamMadeFirst(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		flow := harness.On(w.Push(narrowReview(1)))
		w.Table.Before(harness.Reads("lane#"), func() { assert.Empty(t, w.DeliverChanges(w.TakeChanges())) })

		assert.False(t, w.Create(flow, harness.At("review")).Queued)
	})
}

func TestTheStreamAdmitsATaskThatTheRequestCouldNot(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		flow := harness.On(w.Push(narrowReview(5)))
		w.Deliver()
		heal := w.Table.Fail(harness.Reads("lane#"), assert.AnError)
		var tasks []api.Task
		for range 6 {
			tasks = append(tasks, w.Create(flow, harness.At("review")))
		}
		heal()

		// One record is enough: each admission's own record asks for the next.
		require.Empty(t, w.DeliverChanges(w.TakeChanges()[:1]))
		w.Deliver()
		assert.Equal(t, []bool{false, false, false, false, false, true}, harness.Map(tasks, func(task api.Task) bool { return w.Task(task.ID).Queued }))
	})
}
