package audit

import (
	"maps"
	"slices"

	"quorate/internal/task"
	"quorate/internal/workflow"
)

// passage is how a task got past a gate.
type passage int

const (
	unjudged passage = iota
	forced
	// A gate is waived if an admin created the task beyond it, or if it was added behind the task.
	waived
	approved
)

// leave notes what the gates have made of a task that moves.
func (c *commit) leave(move task.Event, open consent) {
	if isGate(c.step()) {
		var approvals, rejections int
		for decider, v := range open.support {
			if v.approves() {
				c.approvers[decider], approvals = true, approvals+1
			} else if v.rejects() {
				rejections++
			}
		}
		// all_decide can lead to a step for rejected work, as the way out when approvals fall short.
		onward := c.position(open.to) == c.position(c.stepID)+1 && !open.isVeto()
		passed := onward && (approvals > 0 || len(open.support) == 0)
		if c.rejected = rejections > 0 && !passed; passed {
			c.passages[c.stepID] = approved
		}
	}
	if move.Cause == task.ByOverride {
		c.require(c.byAdmin(), TrueOutcome, "#%d overrode a gate of %s, with no admin's key", c.request.Number, c.head.ID)
		c.rejected = false
		c.settleGatesBefore(move.To, forced)
		c.submit()
	}
	// Whatever gate the task has yet to come to must judge it afresh.
	maps.DeleteFunc(c.passages, func(gate string, _ passage) bool { return c.position(gate) >= c.position(move.To) })
}

func (l *life) settleGatesBefore(stepID string, how passage) {
	for _, gate := range l.gatesBefore(stepID) {
		if l.passages[gate] == unjudged {
			l.passages[gate] = how
		}
	}
}

// adoptGates follows a migration from a version that may have had other gates.
func (l *life) adoptGates(former *workflow.Workflow) {
	for i := range l.flow.Steps {
		step := &l.flow.Steps[i]
		wasGate := slices.ContainsFunc(former.Steps, func(s workflow.Step) bool { return s.ID == step.ID && isGate(&s) })
		if isGate(step) && !wasGate && i < l.position(l.stepID) {
			l.passages[step.ID] = waived
		}
	}
	for _, step := range former.Steps {
		at := l.position(step.ID)
		l.lostGate = l.lostGate || isGate(&step) && (at < 0 || !isGate(&l.flow.Steps[at]))
	}
}

// deservedOutcome judges a task that has come to an end step.
func (c *commit) deservedOutcome() task.Outcome {
	worst := approved
	for _, gate := range c.gatesBefore(c.stepID) {
		worst = min(worst, c.passages[gate])
	}
	switch byHand := c.arrivedBy == task.ByHand || c.arrivedBy == task.ByOverride; {
	case byHand && !c.approvalsLeadHere():
		return task.OutcomeCancelled
	case c.rejected:
		return task.OutcomeRejected
	case worst == unjudged || !c.approvalsLeadHere():
		return task.OutcomeCancelled
	case worst == forced || !c.cameToGate:
		return task.OutcomeOverridden
	default:
		return task.OutcomeReleased
	}
}

func (c *commit) ended(end task.Event) {
	id := c.head.ID
	if c.outcome = end.Outcome; c.kind == Cancel {
		c.require(end.Outcome == task.OutcomeCancelled, TrueOutcome, "%s was cancelled, and ended as %s", id, end.Outcome)
		c.queued, c.onHold = false, false
		return
	}
	if c.require(c.atEnd(), TrueOutcome, "%s ended at %s", id, c.stepID); c.err != nil {
		return
	}
	// A gate that a migration has dropped may still be held against the task.
	deserved := c.deservedOutcome()
	c.require(end.Outcome == deserved || c.lostGate && end.Outcome != task.OutcomeReleased, TrueOutcome, "%s ended as %s, and should have as %s", id, end.Outcome, deserved)
	if end.Outcome != task.OutcomeReleased || c.err != nil {
		return
	}
	judged := c.submission().texts.Handoff.Revision
	c.require(end.Revision == judged, JudgedWork, "%s released revision %q, and %q was judged", id, end.Revision, judged)
	for _, approver := range end.ApprovedBy {
		c.require(c.approvers[approver], JudgedWork, "the release of %s names %s, who did not approve it", id, approver.ID)
	}
}

func (c *commit) checkOutcome() {
	c.require(c.head.End.Outcome == c.outcome && (c.outcome != "" || !c.atEnd()), TrueOutcome,
		"%s has the outcome %q at %s, and its journal says %q", c.head.ID, c.head.End.Outcome, c.stepID, c.outcome)
}
