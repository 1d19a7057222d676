package policy_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/policy"
)

type story struct {
	name            string
	threshold       policy.Threshold
	seats, verdicts string
	want            string
}

func tell(t *testing.T, stories []story) {
	t.Helper()
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) {
			assert.Equal(t, s.want, summary(newRound(s.seats, s.verdicts).evaluate(reviewers(s.threshold))[0]))
		})
	}
}

func TestThresholds(t *testing.T) {
	tell(t, []story{
		// AC-34
		{"one approval of two waits", "all_approve", "ada, bob", "ada approved", "1/2 threshold_not_met"},
		// AC-60
		{"two of two pass, with no reason", "all_approve", "ada, bob", "ada approved, bob approved", "2/2 satisfied"},
		// AC-39
		{"half is no majority", "majority_approve", "ada, bob", "ada approved", "1/2 threshold_not_met"},
		{"two of three is one", "majority_approve", "ada, bob, cy", "ada approved, bob rejected, cy approved", "2/2 satisfied"},
		{"N approvals pass", "n_approve:2", "ada, bob, cy", "ada approved, cy approved", "2/2 satisfied"},
		{"N may be the whole slate", "n_approve:2", "ada, bob", "ada approved", "1/2 threshold_not_met"},
		// AC-40
		{"N past the slate is stuck", "n_approve:3", "ada, bob", "ada approved, bob approved", "2/3 threshold_unsatisfiable"},
		// AC-41
		{"N is not zero", "n_approve:0", "ada", "ada approved", "0/1 threshold_unrecognized"},
		{"N is not negative", "n_approve:-1", "ada", "ada approved", "0/1 threshold_unrecognized"},
		{"N is a number", "n_approve:one", "ada", "ada approved", "0/1 threshold_unrecognized"},
		// AC-53
		{"a misspelt threshold is stuck", "all_aprove", "ada", "ada approved", "0/1 threshold_unrecognized"},
		// AC-11
		{"any word is a decision", "all_decide", "ada, bob", "ada abstain, bob rejected", "2/2 satisfied"},
		{"but not an approval", "all_approve", "ada", "ada abstain", "0/1 threshold_not_met"},
		{"nor a rejection", "any_reject", "ada", "ada abstain", "0/1 threshold_not_met"},
	})
}

func TestAnEmptySlate(t *testing.T) {
	tell(t, []story{
		// AC-21
		{"is not unanimous", "all_approve", "", "", "0/0 slate_empty"},
		{"has not all decided", "all_decide", "", "", "0/0 slate_empty"},
		{"has no majority", "majority_approve", "", "", "0/1 slate_empty"},
		// AC-52
		{"outranks an unsatisfiable N", "n_approve:2", "", "", "0/2 slate_empty"},
		{"outranks a malformed N", "n_approve:x", "", "", "0/0 slate_empty"},
		{"does not hide an unknown threshold", "most", "", "", "0/0 threshold_unrecognized"},
		// AC-52, AC-59
		{"waits for a veto", "any_reject", "", "", "0/1 threshold_not_met"},
		{"hears a veto", "any_reject", "", "@pat rejected", "1/1 satisfied"},
	})
}

func TestWhichVerdictsCount(t *testing.T) {
	tell(t, []story{
		// AC-26
		{"a seat's last verdict replaces a rejection", "all_approve", "ada", "ada rejected, ada approved", "1/1 satisfied"},
		{"or an approval", "all_approve", "ada", "ada approved, ada rejected", "0/1 threshold_not_met"},
		{"a seat has one vote", "n_approve:2", "ada, bob", "ada approved, ada approved", "1/2 threshold_not_met"},
		// AC-22
		{"a removed reviewer's approval is gone", "n_approve:2", "bob, cy", "ada approved, bob approved", "1/2 threshold_not_met"},
		// AC-43a
		{"an approval needs a seat, even a person's", "all_approve", "ada", "@pat approved, bob approved", "0/1 threshold_not_met"},
		{"an optional seat is not one", "n_approve:1", "ada, bob optional", "bob approved", "0/1 threshold_not_met"},
		{"a seated person's approval counts", "all_approve", "@pat", "@pat approved", "1/1 satisfied"},
		// AC-42, AC-43c
		{"an approver's verdict is not a reviewer's", "all_approve", "ada, bob role=approver", "bob approved role=approver", "0/1 threshold_not_met"},
		{"unless its decider holds both roles", "all_approve", "ada, ada role=approver", "ada approved role=approver", "1/1 satisfied"},
		// AC-51
		{"a verdict finds one seat", "n_approve:2", "ada id=s1, bob id=s2", "ada approved seat=s2", "1/2 threshold_not_met"},
		{"by its decider, though the id has changed", "all_approve", "ada id=old step=work, ada id=new", "ada approved seat=old", "1/1 satisfied"},
		{"a person is not the agent of the same name", "all_approve", "ada", "@ada approved", "0/1 threshold_not_met"},
	})
}

// AC-43a, AC-51: a seat is needed, and is not enough for an author.
func TestAnAuthorsSeat(t *testing.T) {
	tell(t, []story{
		{"has no approval", "n_approve:1", "ada author, bob", "ada approved", "0/1 threshold_not_met"},
		{"nor any word for all_decide", "all_decide", "ada author", "ada abstain", "0/1 threshold_not_met"},
		{"stays in the panel, so that all is no fewer", "all_approve", "ada author, bob", "bob approved", "1/2 threshold_not_met"},
		{"nor a majority", "majority_approve", "ada author, bob author, cy", "cy approved", "1/2 threshold_not_met"},
		{"keeps its veto", "any_reject", "ada author", "ada rejected", "1/1 satisfied"},
	})
}

func TestAResultSaysWhatKeepsItFromBeingMet(t *testing.T) {
	for _, c := range []struct {
		seats, verdicts       string
		needsAuthor, objected bool
	}{
		{"ada, bob, cy author", "", false, false},
		{"ada, bob author, cy author", "", true, false},
		{"ada author", "", false, false},
		{"ada, bob, cy", "ada rejected", false, false},
		{"ada, bob, cy", "ada rejected, bob rejected", false, true},
		{"ada, bob, cy author", "ada rejected", false, true},
	} {
		result := newRound(c.seats, c.verdicts).evaluate(reviewers(policy.AtLeast(2)))[0]
		assert.Equal(t, c.needsAuthor, result.NeedsAuthor, c)
		assert.Equal(t, c.objected, result.Objected, c)
	}
}

func TestTheVeto(t *testing.T) {
	tell(t, []story{
		// AC-9
		{"is a rejection", "any_reject", "ada, bob", "ada rejected", "1/1 satisfied"},
		{"or a request for changes", "any_reject", "ada, bob", "ada changes_requested", "1/1 satisfied"},
		// AC-43
		{"needs no seat", "any_reject", "ada", "bob rejected", "1/1 satisfied"},
		{"outlasts another's approval", "any_reject", "ada, bob", "ada rejected, bob approved", "1/1 satisfied"},
		// AC-43b
		{"ends when its decider approves", "any_reject", "ada", "ada rejected, ada approved", "0/1 threshold_not_met"},
		{"as does a person's, in any role", "any_reject", "ada", "@pat rejected, @pat approved role=approver", "0/1 threshold_not_met"},
		// AC-43c
		{"is not lifted by an agent that shares a person's id", "any_reject", "ada", "@ada rejected, ada approved", "1/1 satisfied"},
		// AC-42
		{"of an agent holds in its own role alone", "any_reject", "ada", "bob rejected role=approver", "0/1 threshold_not_met"},
		{"and in each role that it holds", "any_reject", "ada, ada role=approver", "ada rejected role=approver", "1/1 satisfied"},
		// AC-58
		{"of a person holds whatever the role", "any_reject", "ada", "@pat changes_requested role=approver", "1/1 satisfied"},
	})
}

// AC-23, AC-52: each case mends the first fault of the one before, and so uncovers the next reason.
func TestReasonsComeInOrder(t *testing.T) {
	failing, empty, seated := round{err: errors.New("unreadable")}, round{}, newRound("ada", "")
	for _, c := range []struct {
		guard    *policy.Requirement
		seats    policy.SeatSource
		verdicts policy.VerdictSource
		want     policy.Reason
	}{
		{policy.Guard{Variant: "wait_for_ci"}.Requirement(), nil, nil, "guard_variant_unrecognized"},
		{reviewers("n_approve:x"), nil, nil, "decision_store_unwired"},
		{reviewers("n_approve:x"), nil, failing, "participant_store_unwired"},
		{reviewers("n_approve:x"), empty, failing, "evaluation_error"},
		{reviewers("n_approve:x"), failing, empty, "evaluation_error"},
		{reviewers("n_approve:x"), empty, empty, "slate_empty"},
		{reviewers("n_approve:x"), seated, empty, "threshold_unrecognized"},
		{reviewers("n_approve:2"), seated, empty, "threshold_unsatisfiable"},
		{reviewers("n_approve:1"), seated, empty, "threshold_not_met"},
	} {
		result := policy.Round{StepID: step, Seats: c.seats, Verdicts: c.verdicts, Participants: empty}.Evaluate(c.guard)[0]
		assert.Equal(t, c.want, result.Reason)
		assert.Equal(t, c.want == policy.EvaluationError, result.Err != nil, c.want)
		assert.Equal(t, c.want != policy.ThresholdNotMet, result.Reason.Stuck(), c.want)
	}
}

// failsOnce is a round whose first read of verdicts fails.
type failsOnce struct {
	round
	next error
}

func (f *failsOnce) Verdicts() ([]policy.Verdict, error) {
	err := f.next
	f.next = nil
	return f.verdicts, err
}

// AC-57d: a failed read is one guard's error, and leaves the others standing, in their order.
func TestOneFailingGuardDoesNotBlankTheOthers(t *testing.T) {
	cause := errors.New("unreadable")
	source := &failsOnce{newRound("ada, bob role=approver", "ada approved, bob approved role=approver"), cause}
	approvers := guard(policy.Approver, policy.AllApprove)

	results := policy.Round{StepID: step, Seats: source, Verdicts: source, Participants: source}.Evaluate(reviewers(policy.AllApprove), approvers)

	assert.Equal(t, "0/0 evaluation_error", summary(results[0]))
	assert.ErrorIs(t, results[0].Err, cause)
	assert.Equal(t, "1/1 satisfied", summary(results[1]))
}

func TestAResultNamesItsVerdictsAndWhoIsAwaited(t *testing.T) {
	r := newRound("ada, bob, cy", "ada rejected, bob rejected, ada approved, @pat approved, @sam rejected role=approver")
	results := r.evaluate(reviewers(policy.AllApprove), reviewers(policy.AnyReject))
	approval, veto := results[0], results[1]
	seatedRejection, seatedApproval, unseatedApproval, unseatedVeto := &r.verdicts[1], &r.verdicts[2], &r.verdicts[3], &r.verdicts[4]
	reviewer := func(id string) policy.Member {
		return policy.Member{Participant: policy.Agent(id), Role: policy.Reviewer}
	}

	assert.Equal(t, []*policy.Verdict{seatedApproval}, approval.Support)
	assert.Equal(t, []policy.Member{reviewer("bob"), reviewer("cy")}, approval.Awaited)
	assert.Equal(t, []*policy.Verdict{seatedRejection, unseatedVeto}, veto.Support)
	assert.Equal(t, []policy.Member{reviewer("cy")}, veto.Awaited)

	assert.True(t, approval.Hears(seatedApproval))
	assert.True(t, approval.Hears(seatedRejection))
	assert.False(t, approval.Hears(unseatedApproval))
	assert.False(t, approval.Hears(unseatedVeto))
	assert.True(t, veto.Hears(unseatedVeto))
}
