package stories

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/test/harness"
)

// The workflow picks the panel, and access ends at once.

func TestTheReviewersOfOneGateCannotPassAnotherThatListsItsOwn(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		flow := afterWork(w, guardedStep("bots", nil, "reviewer all_approve people"),
			guardedStep("people", []string{"reviewer @ann", "reviewer @ben", "reviewer @cat"}, "reviewer n_approve:2 done"), doneStep)
		id := w.Create(flow, harness.At("bots"), harness.Reviewers("ada", "bob")).ID
		ada, bob := w.Session(id, "ada"), w.Session(id, "bob")
		ada.Approve(id)
		bob.Approve(id)

		harness.Refused(t, refusal.Forbidden, harness.ErrorOf(ada.API.Approve(t.Context(), id, api.Approval{})))
		assert.True(t, bob.TryVote("approved", "Fine again.").IsError)
		assert.Equal(t, []string{"ann", "ben", "cat"}, w.Awaited(id))

		assert.False(t, w.Person("ann").Approve(id).TransitionApplied)
		assert.True(t, w.Person("cat").Approve(id).TransitionApplied)
	})
}

func TestAUserCannotAddAnAgentToAPanelOfPeople(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agent("ada", policy.Approver)
		flow := afterWork(w, guardedStep("review", []string{"approver @ann", "approver @ben"}, "approver n_approve:1 done"), doneStep)
		id := w.Person("uma").Create(flow, harness.At("review"), harness.Approvers("ada")).ID

		harness.Refused(t, refusal.Forbidden, harness.ErrorOf(w.Worker("ada").API.Approve(t.Context(), id, api.Approval{})))
		assert.Equal(t, []string{"ann", "ben"}, w.Awaited(id))
	})
}

func TestAUserCannotCreateATaskAtTheEndThatApprovalsLeadTo(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		flow := harness.On(w.Push("{id: unordered, steps: [{id: inbox}, " + doneStep + ", " + guardedStep("review", nil, "reviewer all_approve done") + "]}"))

		harness.Refused(t, refusal.Forbidden, harness.ErrorOf(w.Person("uma").API.CreateTask(t.Context(), harness.NewTask(flow, harness.At("done")))))
	})
}

// No stream runs in these, so nothing but the request itself can have ended the access.
func TestATokenDiesWithTheKeyThatGotItAndWithItsAgent(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada", "bob")
		id := w.Create(harness.At("review"), harness.Reviewers("ada", "bob")).ID
		adasKey, formerAdmin := w.Worker("ada"), w.Key(api.AdminRole, "former")
		dead := map[string]harness.Actor{
			"a revoked key's run token":             adasKey.Claim(id).Actor,
			"a revoked key's session token":         adasKey.Session(id, "ada").Actor,
			"a token from a revoked admin key":      formerAdmin.Session(id, "ada").Actor,
			"a deleted agent's run token":           w.Worker("bob").Claim(id).Actor,
			"a deleted agent's token from an admin": w.Session(id, "bob").Actor,
		}
		alive := w.Session(id, "ada")

		w.Revoke(adasKey)
		w.Revoke(formerAdmin)
		w.DeleteAgent("bob")

		for name, holder := range dead {
			assert.Equal(t, http.StatusUnauthorized, holder.Send(http.MethodPost, "/tasks/"+id+"/approve", nil).Status, name)
			assert.Equal(t, http.StatusUnauthorized, holder.SendToRoot(http.MethodPost, "/mcp", "{}").Status, name)
		}
		assert.True(t, alive.Approve(id).Counted, "another key's token for the same session")
	})
}

func TestADisabledPersonIsRefusedAndTheirApprovalStopsCounting(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		ann, ben := w.Person("ann"), w.Person("ben")
		id := w.Create(unanimousReview(w.World), harness.At("review"), harness.Reviewers("@ann", "@ben")).ID
		ann.Approve(id)

		w.SetDisabled("ann", true)
		assert.Contains(t, harness.Refused(t, refusal.Unauthenticated, harness.ErrorOf(ann.API.Me(t.Context()))), "disabled")
		assert.False(t, ben.Approve(id).TransitionApplied)
		assert.Equal(t, []string{"unknown_participant ann"}, w.Attention(id))

		w.SetDisabled("ann", false)
		w.Deliver()
		assert.Empty(t, w.Attention(id))
		assert.Equal(t, []string{"ann"}, w.Awaited(id), "the approval stays lost")
		assert.True(t, ann.Approve(id).TransitionApplied)
	})
}

func TestDeletingAnAgentReachesOpenTasksAtOnceAndRewritesNoEndedOne(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		flow := unanimousReview(w.World)
		review := func() string { return w.Create(flow, harness.At("review"), harness.Reviewers("ada")).ID }
		ended, open := review(), review()
		w.Worker("ada").Approve(ended)
		w.Deliver()
		before := w.Task(ended)
		require.Equal(t, api.OutcomeReleased, before.Outcome)

		heal := w.Table.Fail(harness.Reads("task#"+ended), assert.AnError)
		w.DeleteAgent("ada")
		assert.Equal(t, []string{"agent_deleted ada"}, w.Attention(open))
		w.Deliver()
		heal()

		assert.Equal(t, before, w.Task(ended))
		assert.Equal(t, api.SessionCompleted, w.SessionsOf(ended, "ada")[0].State)
	})
}
