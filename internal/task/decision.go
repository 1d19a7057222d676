package task

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// unseated is the seat id on the verdict of a person who has none.
const unseated = "user"

const maxWordChars = 64

// Vote is a verdict on its way in. Use one Vote for every attempt of a command:
// the first fixes its round, step and role, so that a retry cannot aim it at work that its decider never saw.
type Vote struct {
	word, comment string
	round         int
	// flaw is held back until the caller is known to have a seat, since that refusal comes first.
	flaw error

	stepID  string
	verdict policy.Verdict
}

// Approve makes a vote in favour, which needs no comment.
func Approve(in api.Approval) *Vote {
	return &Vote{word: policy.Approved, comment: in.Comment, round: in.Round, flaw: limits.CheckText("comment", in.Comment)}
}

// RequestChanges makes a vote against.
func RequestChanges(in api.ChangeRequest) *Vote {
	return Decide(api.Verdict{Decision: policy.ChangesRequested, Comment: in.Comment, InRound: in.InRound})
}

// Decide makes a vote in any word.
func Decide(in api.Verdict) *Vote {
	vote := &Vote{word: strings.ToLower(strings.TrimSpace(in.Decision)), comment: in.Comment, round: in.Round}
	vote.flaw = checkReason("comment", in.Comment)
	if vote.word == "" || utf8.RuneCountInString(vote.word) > maxWordChars || strings.ContainsFunc(vote.word, unicode.IsControl) {
		vote.flaw = refusal.Invalid.Errorf("decision must be a word of 1 to %d characters, such as approved or rejected", maxWordChars)
	}
	return vote
}

// ApproveOrReject makes the vote of the agents' tool, which knows just two words.
func ApproveOrReject(word, reason string) *Vote {
	vote := &Vote{word: word, comment: reason, flaw: checkReason("reason", reason)}
	if word != policy.Approved && word != policy.Rejected {
		vote.flaw = refusal.Invalid.Errorf("decision must be %q or %q, not %.64q", policy.Approved, policy.Rejected, word)
	}
	return vote
}

func checkReason(field, text string) error {
	if strings.TrimSpace(text) == "" {
		return refusal.Invalid.Errorf("%s is empty; say what the verdict rests on", field)
	}
	return limits.CheckText(field, text)
}

// Receipt is what a verdict's answer says, beside the decision itself.
type Receipt struct {
	Guards []api.Guard
	// Note says why the verdict is not counted, and is empty if it is.
	Note string
}

// Record files a verdict and, if it satisfies a guard, moves the task.
func (c *Change) Record(vote *Vote) (Receipt, error) {
	if err := c.requireStep("decide on it"); err != nil {
		return Receipt{}, err
	}
	if err := c.fixRound(vote); err != nil {
		return Receipt{}, err
	}
	if vote.round < c.Round {
		return c.recordLate(vote)
	}
	if err := c.fixSeat(vote, c.Step); err != nil {
		return Receipt{}, err
	}

	// A claim may have taken the seat since the first attempt. The verdict is kept, and binds nobody.
	decider := vote.verdict.Decider
	seatLost := !decider.Person && c.votingSeat(c.Step, decider, vote.verdict.Role) == nil
	if err := c.file(vote, &c.Ballots, seatLost); err != nil {
		return Receipt{}, err
	}
	if seatLost {
		return Receipt{c.guards(c.evaluate()), "The seat was taken away before this verdict arrived, so it is stored and not counted."}, nil
	}
	c.finishUnclaimedRuns(decider)

	outcomes := c.evaluate()
	receipt := Receipt{c.guards(outcomes), c.whyUnheeded(vote.verdict, outcomes)}
	c.settleWith(outcomes)
	if c.SettleErr != nil {
		receipt.Guards = []api.Guard{}
	}
	return receipt, nil
}

func (c *Change) recordLate(vote *Vote) (Receipt, error) {
	round, err := c.world.ClosedRound(c.Head, vote.round)
	if err != nil {
		return Receipt{}, err
	}
	// A migration may have dropped the step.
	step := cmp.Or(c.Workflow.Step(round.StepID), &workflow.Step{ID: round.StepID})
	if err := c.fixSeat(vote, step); err != nil {
		return Receipt{}, err
	}
	if err := c.file(vote, &round.Ballots, true); err != nil {
		return Receipt{}, err
	}
	c.Closed = round
	note := fmt.Sprintf("Round %d at step %q was over when this verdict came, too late to be counted. It is stored. The task is now in round %d at step %q.",
		round.Number, round.StepID, c.Round, c.StepID)
	return Receipt{round.guards(), note}, nil
}

// fixRound settles which round the vote judges: its run token's, else the one that it names, else this one.
func (c *Change) fixRound(vote *Vote) error {
	if grant := c.caller.Grant; grant != nil && grant.RunID != "" {
		if vote.round != 0 && vote.round != grant.Round {
			return refusal.Invalid.Errorf("this run token is for round %d, not round %d; leave round out", grant.Round, vote.round)
		}
		vote.round = grant.Round
	}
	vote.round = cmp.Or(vote.round, c.Round)
	if vote.round < 1 || vote.round > c.Round {
		return refusal.Invalid.Errorf("there is no round %d yet; the task is in round %d", vote.round, c.Round)
	}
	return nil
}

// fixSeat settles the vote's step, role and id, unless an earlier attempt has.
func (c *Change) fixSeat(vote *Vote, step *workflow.Step) error {
	if vote.stepID != "" {
		return nil
	}
	decider := c.caller.Participant()
	seat := c.decidingSeat(step, decider)
	switch {
	case seat == nil && !decider.Person:
		return refusal.Forbidden.Errorf("agent %q has no permission to decide: it is not a participant of task %q as a reviewer or approver whose decision is required; ask an admin to seat it", decider.ID, c.ID)
	case vote.flaw != nil:
		return vote.flaw
	case seat == nil:
		seat = &policy.Seat{ID: unseated, Role: policy.Approver}
	}
	vote.stepID = step.ID
	vote.verdict = policy.Verdict{ID: c.world.NewID(), SeatID: seat.ID, Decider: decider, Role: seat.Role, Stance: policy.StanceOf(vote.word)}
	return nil
}

func (c *Change) file(vote *Vote, ballots *Ballots, late bool) error {
	superseded, err := ballots.file(Ballot{Verdict: vote.verdict, Version: c.Version, Late: late})
	if err != nil {
		return err
	}
	if superseded != 0 {
		c.Superseded = &Supersession{Round: vote.round, Version: superseded, At: c.now}
	}
	decision := &Decision{Verdict: vote.verdict, StepID: vote.stepID, Word: vote.word, Comment: vote.comment, Late: late}
	c.log(Event{Action: DecisionRecorded, Round: vote.round, Decision: decision})
	return nil
}

// understands reports whether a stance means anything to a guard of the current step.
func (t Task) understands(stance policy.Stance) bool {
	return slices.ContainsFunc(t.Step.Moves, func(move workflow.Move) bool { return move.Guard != nil && move.Guard.Threshold.Understands(stance) })
}

func (t Task) whyUnheeded(verdict policy.Verdict, outcomes []policy.Outcome) string {
	switch {
	case slices.ContainsFunc(outcomes, func(o policy.Outcome) bool { return o.Heeds(verdict) }):
		return ""
	case len(outcomes) == 0:
		return fmt.Sprintf("Step %q is not a gate, so the verdict is stored and not counted.", t.StepID)
	case !t.understands(verdict.Stance):
		return fmt.Sprintf("That word neither approves nor rejects, so it is stored and not counted. Use %s, %s or %s.", policy.Approved, policy.Rejected, policy.ChangesRequested)
	case verdict.SeatID == unseated && verdict.Stance != policy.Reject:
		return "You have no seat on this task, and without one only a rejection counts. An admin can seat you."
	default:
		return fmt.Sprintf("No working guard of step %q counts this verdict, which was filed as %s.", t.StepID, verdict.Role)
	}
}
