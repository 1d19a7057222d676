package task

import (
	"cmp"
	"slices"
	"strings"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// These bound the head, since on a public repository anyone can review.
const (
	maxSeenReviews   = 2000
	maxIgnoredLogins = 10
)

const rejectionReplaced = "the rejection was replaced by an approval"

// ForgeReview is an approval, or a request for changes, as the forge shows it.
type ForgeReview struct {
	ID    int64
	Login string
	// Person is empty if the login is no enabled person's.
	Person              string
	Approves, Dismissed bool
	Commit              string
	At                  Instant
}

// StandingReview is a person's latest review of the present commit. It becomes their verdict at each gate that the commit comes to.
type StandingReview struct {
	ID       int64  `cbor:"1,keyasint"`
	Person   string `cbor:"2,keyasint"`
	Approves bool   `cbor:"3,keyasint,omitempty"`
	// HeardAt are the steps at which it has been recorded since the commit was last brought to be judged.
	HeardAt []string `cbor:"4,keyasint,omitempty"`
}

// takeReviews brings the standing reviews into line with the forge's, and says why the commit must be judged again, if it must.
func (c *Change) takeReviews(reviews []ForgeReview) (doubt string, err error) {
	p := c.PullRequest
	for _, review := range reviews {
		if !slices.Contains(p.SeenReviews, review.ID) {
			p.take(review)
		}
	}
	if len(p.SeenReviews) > maxSeenReviews {
		return "", refusal.TooLarge.Errorf("the pull request is past the limit of %d reviews; open another", maxSeenReviews)
	}
	for _, standing := range slices.Clone(p.Reviews) {
		person := policy.Person(standing.Person)
		live := slices.ContainsFunc(reviews, func(r ForgeReview) bool { return r.ID == standing.ID && !r.Dismissed })
		switch isNew := c.Before.PullRequest == nil || !slices.Contains(c.Before.PullRequest.SeenReviews, standing.ID); {
		case !live:
			c.withdraw(standing)
			if slices.Contains(c.Review.ApprovedBy, person) && c.End.Outcome != OutcomeCancelled {
				doubt = "the approval of " + person.ID + " was dismissed"
			}
		case !isNew:
		case standing.Approves:
			p.Admitted = true
		case c.End.Outcome.Passes() || !c.Ended() && !c.Step.IsGate() && !c.AwaitsPush():
			doubt = person.ID + " asked for changes after it had passed"
		}
	}
	return doubt, nil
}

// take looks at a review for the first and last time. A forge's clock has whole seconds, so an approval in the second of a retargeting is passed over.
func (p *PullRequest) take(review ForgeReview) {
	p.SeenReviews = append(slices.Clip(p.SeenReviews), review.ID)
	switch {
	case review.Commit != p.Commit, review.At < p.BaseSetAt, review.At == p.BaseSetAt && review.Approves:
	case review.Person != "":
		p.forgetReviewOf(policy.Person(review.Person))
		p.Reviews = append(p.Reviews, StandingReview{ID: review.ID, Person: review.Person, Approves: review.Approves})
		p.IgnoredLogins = Without(p.IgnoredLogins, []string{review.Login})
	case !review.Dismissed && len(p.IgnoredLogins) < maxIgnoredLogins:
		p.IgnoredLogins = including(p.IgnoredLogins, review.Login)
	}
}

func (c *Change) withdraw(review StandingReview) {
	person := policy.Person(review.Person)
	c.PullRequest.forgetReviewOf(person)
	ballot := c.Ballots.Standing(person)
	if ballot != nil && (ballot.Verdict.Stance != policy.Reject || !review.Approves && len(review.HeardAt) > 0) {
		ballot.Void = true
		c.log(Event{Action: DecisionSetAside, Who: person, DecisionIDs: []string{ballot.Verdict.ID}, Reason: "dismissed"})
	}
}

// forgetReviews is for another commit or base, of which nobody has said anything yet.
func (p *PullRequest) forgetReviews() { p.Reviews, p.IgnoredLogins, p.Admitted = nil, nil, false }

// forgetReviewOf keeps a review from being heard again, once its reviewer has said otherwise or been asked afresh.
func (p *PullRequest) forgetReviewOf(who policy.Participant) {
	if p != nil {
		p.Reviews = slices.DeleteFunc(p.Reviews, func(review StandingReview) bool { return policy.Person(review.Person) == who })
	}
}

// hearReviewsAfresh is for a commit that is brought to be judged again.
func (p *PullRequest) hearReviewsAfresh() {
	if p != nil {
		for i := range p.Reviews {
			p.Reviews[i].HeardAt = nil
		}
	}
}

// rejectersApprove reports whether all who rejected the commit have approved it on the forge since.
func (t Task) rejectersApprove() bool {
	var approvers []policy.Participant
	for _, review := range t.PullRequest.Reviews {
		if !review.Approves {
			return false
		}
		approvers = append(approvers, policy.Person(review.Person))
	}
	return len(t.Review.RejectedBy) > 0 && len(Without(t.Review.RejectedBy, approvers)) == 0
}

// MayApproveAfterAll reports whether a person's rejection is what keeps an open pull request's commit from being judged.
func (t Task) MayApproveAfterAll(who policy.Participant) bool {
	p := t.PullRequest
	return p != nil && p.State == Ready && !p.Unsubmitted && who.Person && slices.Contains(t.Review.RejectedBy, who)
}

// approveAfterAll does for an approval that is given in Quorate what one on the forge does: once no other rejecter is left,
// the commit is judged again, and the approval is the first verdict on it.
func (v *Vote) approveAfterAll(c *Change) error {
	if revision := v.judged.Revision; revision != "" && revision != c.Submission.Revision {
		return refusal.Conflict.Errorf("revision %.100q is not the one that you rejected, which is %.100q; read that, and decide again", revision, c.Submission.Revision)
	}
	c.PullRequest.forgetReviewOf(c.actor.Participant)
	if others := Without(c.Review.RejectedBy, []policy.Participant{c.actor.Participant}); len(others) > 0 {
		c.Review.RejectedBy = others
	} else if err := c.submitToFirstGate(rejectionReplaced); err != nil {
		return err
	}
	// Another attempt must still know the round that the person saw.
	afresh := *v
	afresh.round, afresh.stepID, c.Receipt.AfterAll = c.Round, "", true
	return afresh.apply(c)
}

// UnheardReview returns the standing review that should be recorded next, or nil. Rejections come first, so that no approval overtakes one.
func (t Task) UnheardReview() *StandingReview {
	p := t.PullRequest
	if p == nil || p.Unsubmitted || p.State.Over() {
		return nil
	}
	due := func(approves bool) *StandingReview {
		return find(p.Reviews, func(review *StandingReview) bool {
			// A rejection that finds the task sent back already is more feedback.
			feedback := !review.Approves && len(review.HeardAt) == 0 && t.FeedbackRound != 0
			return review.Approves == approves && (feedback || t.AtOpenGate() && !slices.Contains(review.HeardAt, t.StepID))
		})
	}
	return cmp.Or(due(false), due(true))
}

func (t Task) hasUnheardRejection() bool {
	review := t.UnheardReview()
	return review != nil && !review.Approves
}

// HearReview records a review on the forge as the actor's verdict, if it is still the one that is due.
type HearReview struct {
	ID      int64
	Comment string
}

func (h HearReview) apply(c *Change) error {
	review := c.UnheardReview()
	if review == nil || review.ID != h.ID || policy.Person(review.Person) != c.actor.Participant {
		return nil
	}
	review.HeardAt = including(review.HeardAt, c.StepID)
	if err := c.lookUp([]policy.Participant{c.actor.Participant}, nil); err != nil {
		return err
	}
	if standing := c.roster.Standings[c.actor.Participant]; standing.Presence.LockedOut() || !c.VotesOnForge(standing.Logins) {
		c.PullRequest.forgetReviewOf(c.actor.Participant)
		return nil
	}

	comment, judged := limits.Shorten(strings.TrimSpace(h.Comment), limits.MaxTextBytes-len("…")), Judged{Round: c.Round}
	if !c.AtOpenGate() {
		judged.Round = c.FeedbackRound
	}
	vote := Approve(comment, judged)
	if !review.Approves {
		vote = Decide(policy.ChangesRequested, cmp.Or(comment, "See the review at "+c.PullRequest.URL), judged)
	}
	vote.fromForge = true
	return vote.apply(c)
}
