package stories

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/harness"
	"quorate/test/testenv"
)

func pushExample(t *testing.T, w *harness.World, name string) (workflowID string) {
	t.Helper()
	file, err := os.ReadFile(testenv.InProject("examples", name+".yaml"))
	require.NoError(t, err)
	return w.Push(string(file))
}

func TestTheExampleOfTwoReviewersAndAPersonReachesDone(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada", "bob")
		task := w.Create(harness.On(pushExample(t, w, "two-reviewers-and-a-person")), harness.Assignee("dev"), harness.Reviewers("ada", "bob"))

		w.Worker("dev").Claim(task.ID).HandOff("abc123")
		for _, reviewer := range []string{"ada", "bob"} {
			turn := w.Worker(reviewer).Claim(task.ID)
			assert.Contains(t, turn.Claimed.Prompt, task.Title)
			turn.Vote("approved", "It reads well.")
			turn.Finish()
		}
		w.AwaitListed(api.TaskFilter{WaitingOn: "admin"}, task.ID)
		w.Approve(task.ID)

		assert.Equal(t, []string{"work > review (turn)", "review > sign-off (quorum)", "sign-off > done (quorum)"}, w.Moves(task.ID))
		done := w.Task(task.ID)
		assert.Equal(t, "abc123", done.Handoff.Revision)
		assert.Equal(t, policy.Clear, done.Quorum.State)
		assert.Empty(t, w.Cancellations(task.ID))
	})
}

// Field case: a gate passes early.
func TestTheExampleOfTwoOfThreePassesEarlyAndCancelsTheThirdRun(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada", "bob", "cy")
		task := w.Create(harness.On(pushExample(t, w, "two-of-three")), harness.Assignee("dev"), harness.Reviewers("ada", "bob", "cy"))
		w.Worker("dev").Claim(task.ID).Finish()
		second, third := w.Worker("bob").Claim(task.ID), w.Worker("cy").Claim(task.ID)

		w.Worker("ada").Approve(task.ID)
		second.Approve(task.ID)

		assert.Equal(t, api.Finished, second.Heartbeat(), "it did what was asked")
		assert.Equal(t, api.Cancelled, third.Heartbeat())
		assert.Equal(t, []string{"reviewer cy step_left"}, w.Cancellations(task.ID))
		assert.False(t, third.RequestChanges(task.ID, "Wait!").Counted)
		assert.Equal(t, "done", third.Finish().StepID)
	})
}

func TestTheExampleOfASecuritySeatCannotBeOutvoted(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada", "security")
		task := w.Create(harness.On(pushExample(t, w, "security-seat")), harness.Assignee("dev"), harness.Reviewers("ada"))
		w.Worker("dev").Claim(task.ID).Finish()

		w.Worker("ada").Claim(task.ID).Approve(task.ID)
		assert.Equal(t, []string{"security"}, w.Awaited(task.ID))
		turn := w.Worker("security").Claim(task.ID)
		turn.Approve(task.ID)

		assert.Equal(t, "done", turn.Finish().StepID)
	})
}
