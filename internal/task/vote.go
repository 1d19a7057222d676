package task

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Unseated is the seat id on the verdict of a person who has none.
const Unseated = "user"

const maxWordChars = 64

// Judged is how a decider says which submission it judged. Either part may be left out.
type Judged struct {
	Round    int
	Revision string
}

// Vote is the command that records a verdict. Use one Vote for every attempt:
// the first fixes its round, step and role, so that a retry cannot aim it at work that its decider never saw.
type Vote struct {
	word, comment string
	judged        Judged
	// flaw is held back until the caller is known to have a seat, since that refusal comes first.
	flaw error
	// fromForge means that it records a review on the pull request.
	fromForge bool

	round   int
	stepID  string
	verdict policy.Verdict
}

// Approve makes a vote in favour, which needs no comment.
func Approve(comment string, judged Judged) *Vote {
	return &Vote{word: policy.Approved, comment: comment, judged: judged, flaw: limits.CheckText("comment", comment)}
}

// Decide makes a vote in any word.
func Decide(word, comment string, judged Judged) *Vote {
	vote := &Vote{word: strings.ToLower(strings.TrimSpace(word)), comment: comment, judged: judged}
	vote.flaw = checkReasonGiven("comment", comment)
	if vote.word == "" || utf8.RuneCountInString(vote.word) > maxWordChars || strings.ContainsFunc(vote.word, unicode.IsControl) {
		vote.flaw = refusal.Invalid.Errorf("decision must be a word of 1 to %d characters, such as approved or rejected", maxWordChars)
	}
	return vote
}

// ApproveOrReject makes the vote of the agents' tool, which knows just two words.
func ApproveOrReject(word, reason string) *Vote {
	vote := &Vote{word: word, comment: reason, flaw: checkReasonGiven("reason", reason)}
	if word != policy.Approved && word != policy.Rejected {
		vote.flaw = refusal.Invalid.Errorf("decision must be %q or %q, not %.64q", policy.Approved, policy.Rejected, word)
	}
	return vote
}

func checkReasonGiven(field, text string) error {
	if strings.TrimSpace(text) == "" {
		return refusal.Invalid.Errorf("%s is empty; say what the verdict rests on", field)
	}
	return limits.CheckText(field, text)
}

func (v *Vote) apply(c *Change) error {
	if err := cmp.Or(c.requireStep("decide on it"), v.fixRound(c)); err != nil {
		return err
	}
	if !v.fromForge && policy.StanceOf(v.word) != policy.Approve {
		c.PullRequest.forgetReviewOf(c.actor.Participant)
	}
	if c.PullRequest != nil && policy.StanceOf(v.word) == policy.Reject {
		c.PullRequest.SentBackBy = ""
	}
	if v.round < c.Round {
		return v.fileLate(c)
	}
	if err := c.checkNotLockedOut(); err != nil {
		return err
	}
	if !v.fromForge && policy.StanceOf(v.word) == policy.Approve && c.MayApproveAfterAll(c.actor.Participant) {
		return v.approveAfterAll(c)
	}
	if v.stepID == "" {
		if err := v.fixSeat(c, c.Task); err != nil {
			return err
		}
		if err := c.checkSeen(c.actor, v.judged, v.verdict.Stance); err != nil {
			v.stepID = ""
			return err
		}
	}

	verdict, withdrawn := v.verdict, c.Ballots.Standing(v.verdict.Decider)
	groups, err := c.groupsOf(verdict.Decider)
	if err != nil {
		return err
	}
	suspect, err := c.couldBeUnknownAuthor(verdict.Decider)
	if err != nil {
		return err
	}
	verdict.Groups, verdict.RoundAge = groups, c.now.Sub(c.RoundStartedAt)
	// A claim may have taken the seat since the first attempt. The verdict is kept, and binds nobody.
	seatLost := !verdict.Decider.Person && !c.hasVote(policy.Member{Participant: verdict.Decider, Role: verdict.Role})
	if withdrawn != nil && !seatLost {
		c.Receipt.Replaced = new(withdrawn.Verdict.Stance)
	}
	decision, err := v.file(c, &c.Ballots, Ballot{Verdict: verdict, Late: seatLost})
	if err != nil {
		return err
	}

	results := c.Results()
	c.Receipt.Guards = c.Tallies(results)
	if seatLost {
		c.Receipt.NotCounted = SeatLost
		return nil
	}
	if c.Receipt.NotCounted = c.whyNotCounted(&verdict, results); c.Receipt.NotCounted != "" {
		c.Ballots.Of(verdict.Decider).Void, decision.NotCounted = true, true
	} else if suspect && verdict.Stance != policy.Reject {
		c.Ballots.Of(verdict.Decider).Void, decision.NotCounted = true, true
		c.Receipt.NotCounted, c.Receipt.Guards = NoLogin, c.Tallies(c.Results())
	}
	c.noteVerdict(verdict)
	return nil
}

func (v *Vote) fileLate(c *Change) error {
	round, err := c.world.ClosedRound(c.Head, v.round)
	if err != nil {
		return err
	}
	if v.stepID == "" {
		if err := v.fixSeat(c, c.at(round.StepID)); err != nil {
			return err
		}
	}
	c.fileRound(round)
	c.Receipt = Receipt{Guards: round.Guards, NotCounted: RoundOver}
	_, err = v.file(c, &round.Ballots, Ballot{Verdict: v.verdict, Late: true})
	return err
}

// fixRound settles which round the vote judges: its run token's, else the one that it names, else this one.
func (v *Vote) fixRound(c *Change) error {
	if c.actor.hasRunToken() {
		if round := c.actor.Token.Round; v.judged.Round != 0 && v.judged.Round != round {
			return refusal.Invalid.Errorf("this run token is for round %d, not round %d; leave round out", round, v.judged.Round)
		}
		v.judged.Round = c.actor.Token.Round
	}
	if v.round = cmp.Or(v.round, v.judged.Round, c.Round); v.round < 1 || v.round > c.Round {
		return refusal.Invalid.Errorf("there is no round %d yet; the task is in round %d", v.round, c.Round)
	}
	return nil
}

// fixSeat settles the vote's step, role and id.
func (v *Vote) fixSeat(c *Change, judged Task) error {
	decider := c.actor.Participant
	seat := judged.decidingSeat(decider)
	switch {
	case seat == nil && !decider.Person:
		return refusal.Forbidden.Errorf("agent %q has no permission to decide: it is not a participant of task %q as a reviewer or approver whose decision is required; ask an admin to seat it", decider.ID, c.ID)
	case v.flaw != nil:
		return v.flaw
	case seat == nil:
		seat = &policy.Seat{ID: Unseated, Role: policy.Approver}
	}
	v.stepID = judged.Step.ID
	v.verdict = policy.Verdict{ID: c.world.NewID(), SeatID: seat.ID, Decider: decider, Role: seat.Role, Stance: policy.StanceOf(v.word)}
	return nil
}

func (v *Vote) file(c *Change, ballots *Ballots, ballot Ballot) (*Decision, error) {
	ballot.Version = c.Version
	superseded, err := ballots.file(ballot)
	if err != nil {
		return nil, err
	}
	if superseded != 0 {
		c.Superseded = &Supersession{Round: v.round, Version: superseded, At: c.now}
	}
	decision := &Decision{Verdict: ballot.Verdict, StepID: v.stepID, Word: v.word, Comment: v.comment, Late: ballot.Late, NotCounted: ballot.Late}
	c.log(Event{Action: DecisionRecorded, Round: v.round, Decision: decision})
	return decision, nil
}
