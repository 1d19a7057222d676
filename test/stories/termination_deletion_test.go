package stories

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/test/harness"
)

// TERM-003.1: the agent is runner and reviewer still, and that saves nothing.
func TestDeletingAnAgentEndsItsSessionsAndKeepsItsSeats(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada", "bob")
		task := w.Create(harness.At("review"), harness.Assignee("dev"), harness.Reviewers("dev", "ada"))
		dev := w.Worker("dev")
		turn := dev.Claim(task.ID)

		w.DeleteAgent("dev")
		_, err := dev.API.Task(t.Context(), task.ID)
		harness.Refused(t, refusal.Unauthenticated, err)
		w.AwaitEndings(task.ID, "dev agent_instance_deleted")
		_, err = turn.API.Approve(t.Context(), task.ID, api.Approval{})
		harness.Refused(t, refusal.Unauthenticated, err)

		assert.False(t, w.Worker("ada").Approve(task.ID).TransitionApplied, "the bar is where it was")
		assert.Equal(t, []string{"reviewer dev cancelled", "reviewer ada finished"}, w.RunStates(task.ID))
		assert.Equal(t, []string{"agent_deleted dev"}, w.Attention(task.ID))
		w.AwaitListed(api.TaskFilter{Attention: "agent_deleted"}, task.ID)

		w.Replace(task.ID, policy.Reviewer, "dev", "bob")
		assert.Equal(t, []string{"agent_deleted dev"}, w.Attention(task.ID), "it is still the runner")
		assert.Empty(t, w.Reassign(task.ID, "").Quorum.Attention)
	})
}

func TestDeletingABusyAgentSurvivesACrashHalfWay(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		// A batch is 25 tasks.
		tasks := make([]string, w.Size(90, 27))
		w.Agents("dev")
		for i := range tasks {
			tasks[i] = w.Create(harness.ID(fmt.Sprint("task-", i)), harness.Assignee("dev")).ID
		}
		w.Deliver()

		var commits atomic.Int32
		restart := w.Table.Intercept(func(_ context.Context, call harness.Call) error {
			if call.Commit && commits.Add(1) > 10 {
				return assert.AnError
			}
			return nil
		})
		w.DeleteAgent("dev")
		restart()

		w.Deliver()
		for _, id := range tasks {
			assert.Equal(t, []string{"dev agent_instance_deleted"}, w.Endings(id), id)
		}
	})
}

func TestASessionThatOpensJustBeforeTheDeletionIsEndedToo(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada", "bob")
		task := w.Create()
		w.Deliver()

		// The whole deletion runs between the check that the agent exists and the session's commit.
		admin := w.Elsewhere(w.Actor)
		w.Table.Before(harness.Commits, func() { admin.DeleteAgent("ada") })
		w.Session(task.ID, "ada")
		w.Deliver()
		assert.Equal(t, []string{"ada agent_instance_deleted"}, w.Endings(task.ID))

		// Here the id is taken again before the stream has heard of the session.
		old := w.Session(task.ID, "bob")
		w.DeleteAgent("bob")
		w.Agents("bob")
		w.Deliver()
		_, err := old.API.Task(t.Context(), task.ID)
		harness.Refused(t, refusal.Unauthenticated, err)
	})
}

// TERM-002.9: a capacity is a matter of ids, and needs no live agent behind it.
func TestTheCapacityOfADeletedAgentCountsUntilTheCascadeComes(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		task := w.Create(harness.At("review"), harness.Assignee("dev"))
		w.Reassign(task.ID, "")
		w.DeleteAgent("dev")

		w.Deliver()
		assert.Equal(t, map[string]int64{"reason=task_reassigned;outcome=seat": 1}, w.Vars().Suppressed)
		assert.Equal(t, []string{"dev agent_instance_deleted"}, w.Endings(task.ID))
	})
}

func TestAnIDThatIsRegisteredAgainStartsAfresh(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		oldKey := w.Worker("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		w.Deliver()
		w.DeleteAgent("ada")
		w.Agents("ada")

		_, err := oldKey.API.Task(t.Context(), task.ID)
		harness.Refused(t, refusal.Unauthenticated, err)

		turn := w.Worker("ada").Claim(task.ID)
		require.Empty(t, w.DeliverChanges(w.Table.Changes()), "the whole stream again")
		assert.Empty(t, w.Attention(task.ID))
		assert.True(t, turn.Approve(task.ID).TransitionApplied)
	})
}

func TestASlowCascadeSparesTheAgentThatTookTheID(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		w.Deliver()

		// The request's own pass stalls, and the stream's overtakes it.
		w.Table.Before(harness.Reads("task#"), func() {
			w.Deliver()
			w.Agents("ada")
			w.Seat(task.ID, policy.Reviewer, "ada")
		})
		w.DeleteAgent("ada")

		assert.Equal(t, []string{"ada agent_instance_deleted"}, w.Endings(task.ID))
		assert.Equal(t, []string{"reviewer ada cancelled", "reviewer ada queued"}, w.RunStates(task.ID))
	})
}
