package task

import (
	"cmp"
	"slices"
	"strings"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Cause says what moved a task.
type Cause string

// The causes of a move.
const (
	ByQuorum     Cause = "quorum"
	ByTurn       Cause = "turn"
	ByHand       Cause = "manual"
	ByOverride   Cause = "override"
	BySubmission Cause = "submission"
)

func (c Cause) byHand() bool { return c == ByHand || c == ByOverride }

// Move sends a task to a step at a person's request. Use one Move for every attempt, so that a retry cannot override a later round.
type Move struct {
	StepID, Reason string
	// Round is the one that the person saw, or 0.
	Round int
}

func (m *Move) apply(c *Change) error {
	if err := cmp.Or(c.requireStep("move it"), c.checkStep(m.StepID), limits.CheckText("reason", m.Reason)); err != nil {
		return err
	}
	if m.Round != 0 && m.Round != c.Round {
		return refusal.Conflict.Errorf("round %d is not the present one: the task is in round %d at step %q; look at it again before you move it", m.Round, c.Round, c.StepID)
	}
	if m.StepID == c.StepID && !c.cancelledHere() {
		return nil
	}
	if err := c.MayPlace(c.actor, m.StepID); err != nil {
		return err
	}
	consent := c.consentTo(m.StepID, c.Results())
	if consent != nil {
		if _, err := c.confirm(consent, m.StepID); err != nil {
			return err
		}
		consent = c.consentTo(m.StepID, c.Results())
	}

	move := Event{To: m.StepID, Cause: ByHand, Reason: m.Reason}
	if c.Workflow.Gating(m.StepID).BehindGate {
		m.Round = c.Round
	}
	if consent == nil && c.skipsGate(m.StepID) {
		if strings.TrimSpace(m.Reason) == "" {
			return refusal.Invalid.Errorf("a move from %q to %q overrides a gate; give a reason", c.StepID, m.StepID)
		}
		move.Cause = ByOverride
	}
	return c.move(move, consent)
}

// cancelledHere reports whether the task was ended at a step where it could go on.
func (t Task) cancelledHere() bool { return t.Ended() && !t.Gating.End }

// PossibleMove is a step that a Move may send a task to.
type PossibleMove struct {
	StepID   string
	Override bool
}

// PossibleMoves returns the moves that an actor may make by hand.
func (t Task) PossibleMoves(actor Actor) (moves []PossibleMove) {
	results := t.Results()
	for _, id := range t.Workflow.StepIDs() {
		if (id != t.StepID || t.cancelledHere()) && t.MayPlace(actor, id) == nil {
			moves = append(moves, PossibleMove{id, t.consentTo(id, results) == nil && t.skipsGate(id)})
		}
	}
	return moves
}

// consentTo returns the result of a guard that would let the task go to a step, or nil.
func (t Task) consentTo(stepID string, results []policy.Result) *policy.Result {
	vetoed := vetoed(results)
	for i := range results {
		if result := &results[i]; t.Gating.Guards[i].To == stepID && result.Met() && result.IsVeto() == vetoed {
			return result
		}
	}
	return nil
}

// skipsGate reports whether a move by hand would put the task where only approvals should.
func (t Task) skipsGate(to string) bool {
	target := t.Workflow.Gating(to)
	approved := t.Review.Approved || t.Review.ForcedBy() != "" && len(t.Review.RejectedBy) == 0
	return t.Workflow.SkipsGate(t.StepID, to) || t.avoidsRejection(to) ||
		to != t.StepID && target.BehindGate && target.ApprovalsLeadHere && len(target.Guards) == 0 && !approved
}

// avoidsRejection reports whether a step lies past the gate that rejected the task. A rejection can lead to a step
// that is listed later still, so the order of the steps does not show it.
func (t Task) avoidsRejection(to string) bool {
	gate := t.Review.SentAwayBy
	return gate != "" && t.Workflow.Position(gate) < t.Workflow.Position(to) && t.Workflow.OnlyByApproval(gate, to)
}

func (t Task) checkStep(stepID string) error {
	if t.StepID == "" || t.Workflow.Step(stepID) != nil {
		return nil
	}
	return refusal.Invalid.Errorf("workflow %q has no step %.128q; its steps are %.1000s", t.WorkflowID, stepID, strings.Join(t.Workflow.StepIDs(), ", "))
}

// move ends this round and starts the next. The result is that of the guard that lets it, if one does.
// It reads all that it needs first, so that if it fails it has changed nothing.
func (c *Change) move(move Event, result *policy.Result) error {
	target := c.at(move.To)
	candidates, err := c.prepareFor(target)
	if err != nil {
		return err
	}
	if move.SentBack = move.Cause.byHand() && c.inReview() && !target.inReview(); move.SentBack {
		move.Revision = c.Submission.Revision
	}
	c.noteFeedback(move, result, target)
	c.noteReview(move, result, target)
	c.noteSentBack(move, target)
	if target.Step.IsGate() && (move.Cause == BySubmission || move.Cause == ByHand) {
		c.PullRequest.hearReviewsAfresh()
	}
	if result != nil {
		for _, verdict := range result.AllSupport() {
			move.DecisionIDs = append(move.DecisionIDs, verdict.ID)
		}
	}

	// A large panel's runs end here and are queued again, each with a line in the trail.
	c.Entry.Events = slices.Grow(c.Entry.Events, len(c.Runs)+len(c.Rows)+3)
	c.closeRound()
	move.Action, move.From = TaskMoved, c.StepID
	c.log(move)
	logged := len(c.Entry.Events) - 1
	c.arrive(target, move.Cause, candidates)
	if target.Step.IsGate() {
		c.Entry.Events[logged].Submission = c.Submission.Number
	}
	return nil
}

// inReview reports whether the step is a gate, or lies past one.
func (t Task) inReview() bool { return t.Step.IsGate() || t.Gating.BehindGate }

func (c *Change) noteFeedback(move Event, result *policy.Result, target Task) {
	backward := c.Workflow.Position(move.To) < c.Workflow.Position(c.StepID)
	switch {
	case move.Cause == BySubmission:
	case result != nil && result.IsVeto(), backward && c.Step.IsGate():
		c.FeedbackRound, c.SentBackVersion = c.Round, 0
	case target.Step.IsGate():
		c.FeedbackRound, c.SentBackVersion = 0, 0
	}
	if back := backward || c.FeedbackRound == c.Round; move.Cause.byHand() && back && strings.TrimSpace(move.Reason) != "" {
		c.SentBackVersion = c.Version
	}
}

// isLastResort reports whether only all_decide leads to a step, from a gate whose approvals lead elsewhere.
func (t Task) isLastResort(to string) bool {
	var here, elsewhere bool
	for _, guard := range t.Gating.Guards {
		if guard.OnApproval() && guard.Requires.Threshold != policy.AllDecide {
			here, elsewhere = here || guard.To == to, elsewhere || guard.To != to
		}
	}
	return elsewhere && !here
}

func (c *Change) noteReview(move Event, result *policy.Result, target Task) {
	if c.Step.IsGate() {
		c.Review.leaveGate(c.StepID, result, c.isLastResort(move.To))
	}
	switch {
	case move.Cause == ByOverride:
		skipped := ""
		if c.avoidsRejection(move.To) {
			skipped = c.Review.SentAwayBy
		} else if gate := c.Workflow.NextGate(c.StepID, move.To); gate != nil {
			skipped = gate.ID
		} else if !c.Gating.BehindGate {
			skipped = c.Workflow.FirstGate().ID
		}
		c.Review.override(skipped, c.actor.ID)
		// Work that is forced past its gates becomes a submission, unless the last gate has passed it already.
		if skipped != "" || !c.Review.Approved {
			c.submitWork()
		}
	case move.Cause == ByHand && !target.Gating.BehindGate && result == nil:
		c.Review.Approved = false
		for i := range c.Review.Unpassed {
			c.Review.Unpassed[i].ForcedBy = ""
		}
	}
}
