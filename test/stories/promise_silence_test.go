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

// Nothing waits in silence, and no request reports success for doing nothing.

func TestATaskThatNobodyWillRunIsListedAsSuch(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		task := w.Create()
		require.Equal(t, []string{"no_runner"}, w.Attention(task.ID))
		assert.Equal(t, api.RemedyReassign, task.Quorum.Findings[0].Remedies[0].Action)
		w.AwaitListed(api.TaskFilter{Attention: "no_runner"}, task.ID)

		assert.Empty(t, w.Reassign(task.ID, "dev").Quorum.Attention)
	})
}

func TestASeatThatNobodyCanVoteFromIsRefusedOrFlagged(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Person("mira")
		id := w.Create(harness.At("review"), harness.Reviewers("@noor")).ID
		misspelt := api.SeatClaim{Role: policy.Reviewer, Party: harness.Party("@Mira")}
		assert.Contains(t, harness.Refused(t, refusal.Invalid, harness.ErrorOf(w.API.ClaimSeat(t.Context(), id, misspelt))), `did you mean "mira"?`)

		assert.Equal(t, []string{"unknown_participant noor"}, w.Attention(id))
		w.Person("noor")
		w.Await("the key has reached the task", func() bool { return len(w.Attention(id)) == 0 })
	})
}

func TestRejectionsThatLeaveAGateUnableToPassAreAnObjection(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob", "cy")
		flow := afterWork(w, guardedStep("review", nil, "reviewer n_approve:2 done"), doneStep)
		id := w.Create(flow, harness.At("review"), harness.Reviewers("ada", "bob", "cy")).ID

		w.Worker("ada").RequestChanges(id, "No tests.")
		assert.Empty(t, w.Attention(id))
		w.Session(id, "bob").Vote("rejected", "No docs.")
		assert.Equal(t, []string{"objection"}, w.Attention(id))
	})
}

func TestTheBuiltInWorkflowStopsAgentsThatNeverAgree(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada")
		dev, ada := w.Worker("dev"), w.Worker("ada")
		id := w.Create(harness.At("review"), harness.Assignee("dev"), harness.Reviewers("ada")).ID
		for range 10 {
			ada.RequestChanges(id, "Not yet.")
			dev.Claim(id).Finish()
		}
		require.Empty(t, w.Attention(id))

		ada.RequestChanges(id, "Not yet.")
		assert.Equal(t, []string{"round_limit"}, w.Attention(id))
		assert.Empty(t, w.Runs(id))
	})
}

func TestAWordThatTakesNoSideSaysThatItWithdrewAnApproval(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		ann := w.Person("ann")
		id := w.Create(harness.At("review"), harness.Reviewers("@ann", "@ben")).ID
		ann.Approve(id)

		assert.Contains(t, ann.Decide(id, "commented", "One more thought.").Note, "approval, which is withdrawn")
		assert.Contains(t, w.Awaited(id), "ann")
	})
}

func TestReplacingAnOccupantWithOneWhoHasTheRoleIsRefused(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		id := w.Create(harness.At("review"), harness.Reviewers("ada", "bob")).ID

		claim := api.SeatClaim{Role: policy.Reviewer, Party: harness.Party("bob"), Replaces: "ada"}
		assert.Contains(t, harness.Refused(t, refusal.Conflict, harness.ErrorOf(w.API.ClaimSeat(t.Context(), id, claim))), "is a reviewer already")
	})
}

func TestAMigrationNamesTheTasksThatItReleasesAndHasADryRun(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		flow := unanimousReview(w)
		review := func() string { return w.Create(flow, harness.At("review"), harness.Reviewers("@ann", "@ben")).ID }
		approved, untouched := review(), review()
		w.Person("ann").Approve(approved)
		w.AwaitListed(api.TaskFilter{WorkflowID: "flow"}, approved, untouched)
		afterWork(w, guardedStep("review", nil, "reviewer n_approve:1 done"), doneStep)
		migrate := func(dryRun bool) []string {
			return harness.Must(w.API.Migrate(t.Context(), "flow", dryRun, api.Page{}))(t).Released
		}

		assert.Equal(t, []string{approved}, migrate(true))
		assert.Equal(t, "review", placeOf(w, approved))
		assert.Equal(t, []string{approved}, migrate(false))
		assert.Equal(t, "done released", placeOf(w, approved))
	})
}
