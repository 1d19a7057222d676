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

// TERM-003.6: claims behave as they do without the guard on sessions.
func TestAClaimTakesOverALoneUndecidedCastSeatAndOtherwiseAddsOne(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agent("ada", policy.Reviewer)
		w.Agents("bob", "cy")
		task := w.Create(harness.At("review"))

		optional := api.SeatClaim{Role: policy.Reviewer, Party: harness.Party("bob"), DecisionRequired: new(false)}
		claimed := harness.Must(w.API.ClaimSeat(t.Context(), task.ID, optional))(t)
		assert.Equal(t, api.Claimed, claimed.Outcome)
		assert.True(t, claimed.Seat.DecisionRequired, "a claim never lowers the bar")
		assert.Equal(t, api.Inserted, w.Seat(task.ID, policy.Reviewer, "cy").Outcome)
		again := harness.Must(w.API.ClaimSeat(t.Context(), task.ID, optional))(t)
		assert.Equal(t, api.Seated{Outcome: api.Unchanged, Seat: claimed.Seat}, again)

		assert.Equal(t, []string{"reviewer bob (manual)", "reviewer cy (manual)"}, w.Seating(task.ID))
		assert.Equal(t, []string{"reviewer ada cancelled", "reviewer bob queued", "reviewer cy queued"}, w.RunStates(task.ID))
		w.AwaitEndings(task.ID, "ada participant_seat_claimed")
	})
}

func TestAClaimThatRacesTheOccupantsVerdictNeverCreditsItToTheNewcomer(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agent("ada", policy.Reviewer)
		w.Agents("bob")
		ada := w.Worker("ada")
		otherAdmin, otherAda := w.Elsewhere(w.Actor), w.Elsewhere(ada)

		claimWins := w.Create(harness.At("review"))
		w.Table.Before(harness.Commits, func() { otherAdmin.Seat(claimWins.ID, policy.Reviewer, "bob") })
		recorded := ada.Approve(claimWins.ID)
		assert.False(t, recorded.Counted)
		assert.Contains(t, recorded.Note, "taken away")
		assert.Equal(t, []string{"bob"}, w.Awaited(claimWins.ID))
		assert.Empty(t, w.Moves(claimWins.ID))

		verdictWins := w.Create(harness.At("review"))
		w.Table.Before(harness.Commits, func() { otherAda.Approve(verdictWins.ID) })
		seated := w.Seat(verdictWins.ID, policy.Reviewer, "bob")
		decisions := w.Decisions(verdictWins.ID)
		require.Len(t, decisions, 1)
		assert.Equal(t, "ada", decisions[0].DeciderID)
		assert.NotEqual(t, seated.Seat.ID, decisions[0].ParticipantID)
		assert.Equal(t, []string{"review > approval (quorum)"}, w.Moves(verdictWins.ID))
	})
}

// Field case: nobody is left to review.
func TestRemovingEveryReviewerLeavesTheTaskStuckUntilOneIsSeated(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))

		w.Unseat(task.ID, policy.Reviewer, "ada")
		stuck := w.Reevaluate(task.ID)
		assert.Equal(t, "review", stuck.StepID)
		assert.Equal(t, policy.SlateEmpty, stuck.Quorum.Guards[0].Reason)
		w.AwaitListed(api.TaskFilter{State: "stuck"}, task.ID)

		w.Seat(task.ID, policy.Reviewer, "bob")
		w.AwaitListed(api.TaskFilter{State: "awaiting"}, task.ID)
		assert.Empty(t, w.Tasks(api.TaskFilter{State: "stuck"}))
		assert.True(t, w.Worker("bob").Claim(task.ID).Approve(task.ID).TransitionApplied)
	})
}

// Field case: an agent, or a user key, tries to give itself a deciding seat.
func TestOnlyAnAdminChangesWhoDecides(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada")
		task := w.Create(harness.At("review"), harness.Assignee("dev"), harness.Reviewers("ada"))
		pat := w.Person("pat")

		for _, climber := range []struct {
			harness.Actor
			name string
		}{{w.Worker("dev"), "dev"}, {w.Session(task.ID, "dev").Actor, "dev"}, {pat, "@pat"}} {
			for _, role := range []policy.Role{policy.Reviewer, policy.Approver} {
				_, err := climber.API.ClaimSeat(t.Context(), task.ID, api.SeatClaim{Role: role, Party: harness.Party(climber.name)})
				harness.Refused(t, refusal.Forbidden, err)
			}
			harness.Refused(t, refusal.Forbidden, climber.API.RemoveSeat(t.Context(), task.ID, policy.Reviewer, "ada", ""))
		}
		_, err := pat.API.ClaimSeat(t.Context(), task.ID, api.SeatClaim{Role: policy.Watcher, Party: harness.Party("@pat"), DecisionRequired: new(true)})
		harness.Refused(t, refusal.Invalid, err)

		pat.Seat(task.ID, policy.Watcher, "@pat")
		pat.Seat(task.ID, policy.Collaborator, "dev")
		assert.False(t, pat.Approve(task.ID).Counted)
		assert.Equal(t, []string{"reviewer ada (manual)", "watcher @pat (manual)", "collaborator dev (manual)"}, w.Seating(task.ID))
		assert.Equal(t, []string{"ada"}, w.Awaited(task.ID))
	})
}

func TestASeatedPersonHasASessionAnInboxAndAVoteThatCounts(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("pat")
		person, namesake := w.Person("pat"), w.Worker("pat")
		task := w.Create(harness.At("approval"), harness.Approvers("@pat", "pat"))

		assert.Len(t, w.SessionsOf(task.ID, "@pat"), 1)
		w.AwaitListed(api.TaskFilter{WaitingOn: "pat"}, task.ID)
		inbox := person.Inbox()
		require.Len(t, inbox, 1)
		assert.Equal(t, harness.Party("@pat"), inbox[0].Party)
		assert.Contains(t, harness.Refused(t, refusal.Invalid, w.API.RemoveSeat(t.Context(), task.ID, policy.Approver, "pat", "")), "both an agent and a person")

		assert.False(t, w.Approve(task.ID).Counted, "the admin has no seat")
		assert.True(t, person.Approve(task.ID).Counted)
		assert.Empty(t, person.Inbox())
		assert.Empty(t, w.Tasks(api.TaskFilter{WaitingOn: "pat"}))
		assert.True(t, namesake.Approve(task.ID).TransitionApplied)
	})
}
