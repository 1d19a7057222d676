package stories

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/test/harness"
)

// teamReview sets up the example's team, and returns a way to bring a change that both its agents have approved.
func teamReview(t *testing.T, w *harness.World) (change func(paths ...string) (taskID string)) {
	t.Helper()
	w.Agents("dev", "tests", "style")
	for group, members := range map[string][]string{"backend": {"ana", "bo", "cy"}, "security": {"sam"}, "leads": {"lee"}} {
		harness.Must(w.API.PutGroup(t.Context(), group, members))(t)
	}
	flow := harness.On(pushExample(t, w, "team-review"))
	return func(paths ...string) string {
		id := w.Create(flow, harness.At("review"), func(task *api.NewTask) { task.Handoff.Paths = paths }).ID
		w.Worker("tests").Claim(id).Approve(id)
		w.Worker("style").Claim(id).Approve(id)
		return id
	}
}

func TestTheExampleOfATeamsRuleAsksWhomThePathsCallFor(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		change := teamReview(t, w)
		ana, bo, sam := w.Person("ana"), w.Person("bo"), w.Person("sam")

		assert.Equal(t, api.OutcomeReleased, w.Task(change("docs/guide.md", "docs/api/index.md")).Outcome, "docs need no person")

		code := change("docs/guide.md", "shop/cart.go")
		assert.False(t, ana.Approve(code).TransitionApplied)
		assert.False(t, sam.Approve(code).Counted)
		assert.True(t, bo.Approve(code).TransitionApplied)

		for _, id := range []string{change("auth/login.go"), change()} {
			ana.Approve(id)
			assert.False(t, bo.Approve(id).TransitionApplied)
			assert.Equal(t, []string{"security"}, w.Snapshot(id).WaitingOnGroups)
			sam.Approve(id)
			assert.Equal(t, api.OutcomeReleased, w.Task(id).Outcome)
		}
	})
}

func TestTheExampleOfATeamsRuleSendsRejectedWorkBackToItsRunner(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		teamReview(t, w)
		id := w.Create(harness.On("team-review"), harness.Assignee("dev")).ID

		w.Worker("dev").Claim(id).HandOff("abc")
		w.Person("ana").RequestChanges(id, "It leaks.")
		rework := w.Worker("dev").Claim(id)
		assert.Contains(t, rework.Claimed.Prompt, "It leaks.")
		rework.HandOff("def")

		assert.Equal(t, []string{"work > review (turn)", "review > work (quorum)", "work > review (turn)"}, w.Moves(id))
	})
}

func TestTheExampleOfATeamsRuleAsksALeadAfterADay(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		id := teamReview(t, w.World)("shop/cart.go")
		lee := w.Person("lee")
		w.Person("ana").Approve(id)
		assert.False(t, lee.Approve(id).Counted)

		w.Clock.Advance(24*time.Hour + time.Minute)
		w.Sweep()
		assert.Equal(t, "review", w.Task(id).StepID, "time never approves")
		assert.Equal(t, []string{"backend", "leads"}, w.Snapshot(id).WaitingOnGroups)

		lee.Approve(id)
		assert.Equal(t, api.OutcomeReleased, w.Task(id).Outcome)
	})
}
