package stories

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/test/harness"
)

// Nobody releases their own work.

func TestAUserCannotArrangeForAnAgentToApproveItsOwnWork(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agent("ada", policy.Reviewer, policy.Approver)
		uma, ada := w.Person("uma"), w.Worker("ada")
		named := uma.Create(harness.Assignee("ada"), harness.Reviewers("ada"), harness.Approvers("ada")).ID
		reassigned := uma.Create(harness.Reviewers("ada"), harness.Approvers("ada")).ID
		uma.Reassign(reassigned, "ada")

		for _, id := range []string{named, reassigned} {
			ada.Claim(id).HandOff("A")
			assert.False(t, ada.Approve(id).Counted)
			assert.Contains(t, w.Session(id, "ada").Vote("approved", "Mine is fine.").Note, "You are an author")
			assert.Equal(t, "review", placeOf(w, id))
			assert.Equal(t, []string{"author_seated ada"}, w.Attention(id))
		}
	})
}

func TestAPersonOnThePanelCannotApproveWhatTheyHandedIn(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		ann, ben := w.Person("ann"), w.Person("ben")
		flow := afterWork(w, guardedStep("review", []string{"reviewer @ann", "reviewer @ben"}, "reviewer n_approve:1 done"), doneStep)
		id := ann.Create(flow, harness.At("review"), harness.Revision("A")).ID

		assert.False(t, ann.Approve(id).Counted)
		assert.Equal(t, []string{"ben"}, w.Awaited(id))
		ben.Approve(id)
		assert.Equal(t, "done released", placeOf(w, id))
	})
}

func TestACastReviewerThatDidTheReworkCannotApproveItInAQueue(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agent("ada", policy.Reviewer)
		ada := w.Worker("ada")
		flow := afterWork(w, `{id: review, wip_limit: 1, events: {
			on_enter: [{type: ensure_participant_seat, config: {role: reviewer}}],
			on_turn_complete: [{type: move_to_next, config: {wait_for_quorum: {role: reviewer, threshold: all_approve}}}]}}`, doneStep)
		id := w.Create(flow, harness.At("review")).ID
		w.Move(id, "work")
		w.Create(flow, harness.At("review"))
		w.Reassign(id, "ada")
		queued := ada.Claim(id).HandOff("B")
		require.True(t, queued.Queued)

		assert.False(t, ada.ApproveRound(id, queued.Round).Counted)
		assert.Equal(t, "review", placeOf(w, id))
	})
}

func TestAnAuthorIsCastOnlyUntilSomeoneElseCanBe(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		dev := w.Worker("dev")
		id := w.Create(harness.Assignee("dev")).ID
		dev.Claim(id).HandOff("A")
		require.Equal(t, []string{"dev"}, w.Awaited(id))

		w.Agent("ada", policy.Reviewer)
		w.RequestChanges(id, "No tests.")
		dev.Claim(id).HandOff("B")
		assert.Equal(t, []string{"reviewer ada (auto)"}, w.Seating(id))
		assert.Equal(t, []string{"ada"}, w.Awaited(id))
	})
}
