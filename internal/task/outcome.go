package task

import (
	"cmp"
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Outcome says how a task came to its end.
type Outcome string

// The outcomes. An open task has none.
const (
	OutcomeReleased   Outcome = "released"
	OutcomeOverridden Outcome = "overridden"
	OutcomeRejected   Outcome = "rejected"
	OutcomeCancelled  Outcome = "cancelled"
)

// Passes reports whether the work may go out.
func (o Outcome) Passes() bool { return o == OutcomeReleased || o == OutcomeOverridden }

// End is how and when a task ended. It is cleared if the task is reopened, and the trail keeps it.
type End struct {
	Outcome Outcome `cbor:"1,keyasint,omitempty"`
	At      Instant `cbor:"2,keyasint,omitempty"`
}

// Ended reports whether the task has an outcome.
func (h *Head) Ended() bool { return h.End.Outcome != "" }

// Review is how the task has fared at its gates. The outcome follows from it, and never from the name or place of a step,
// so no shape of workflow can pass a rejection off as a release.
type Review struct {
	// Approved means that the last gate passed the task on approvals, and that it has not been taken back since.
	Approved bool `cbor:"1,keyasint,omitempty"`
	// ApprovedBy approved the present submission, at any gate that it passed.
	ApprovedBy []policy.Participant `cbor:"2,keyasint,omitempty"`
	// RejectedBy rejected it at the last gate.
	RejectedBy []policy.Participant `cbor:"3,keyasint,omitempty"`
	// Unpassed are the gates that the task has got past some other way, and has not come back to.
	Unpassed []UnpassedGate `cbor:"4,keyasint,omitempty"`
	// SentAwayBy is the last gate, if a rejection took the task out of it.
	SentAwayBy string `cbor:"5,keyasint,omitempty"`
}

// UnpassedGate is a gate that did not consent. With no StepID, it is whichever gate comes next.
type UnpassedGate struct {
	StepID string `cbor:"1,keyasint,omitempty"`
	// ForcedBy is the admin who overrode it.
	ForcedBy string `cbor:"2,keyasint,omitempty"`
}

// ForcedBy returns the admin who last overrode a gate, or "".
func (r Review) ForcedBy() (admin string) {
	for _, gate := range r.Unpassed {
		admin = cmp.Or(gate.ForcedBy, admin)
	}
	return admin
}

// leaveGate notes what a gate made of the task. The result is that of the exit taken, or nil if the gate had no say.
// An exit of last resort is taken for want of approvals, so it passes only work that all approved.
func (r *Review) leaveGate(stepID string, result *policy.Result, lastResort bool) {
	var approvers, rejecters []policy.Participant
	var support []*policy.Verdict
	if result != nil {
		support = result.AllSupport()
	}
	for _, verdict := range support {
		switch verdict.Stance {
		case policy.Approve:
			approvers = append(approvers, verdict.Decider)
		case policy.Reject:
			rejecters = append(rejecters, verdict.Decider)
		}
	}
	switch rejecters = latestNames(rejecters); {
	case result != nil && result.IsVeto():
		r.ApprovedBy, r.RejectedBy, r.SentAwayBy = nil, rejecters, stepID
	// With no verdicts at all, an exit opens only where none of the requirements applies.
	case len(approvers) > 0 && (!lastResort || len(approvers) == len(support)), result != nil && len(support) == 0:
		r.Approved, r.ApprovedBy = true, latestNames(including(r.ApprovedBy, approvers...))
	default:
		r.RejectedBy, r.Unpassed = rejecters, append(r.Unpassed, UnpassedGate{StepID: stepID})
	}
}

// KeptNameBytes bounds each of a Review's lists, which a task with many gates could otherwise grow past its item. The trail has every verdict.
const KeptNameBytes = 8 << 10

func latestNames(names []policy.Participant) []policy.Participant {
	size := 0
	for i, name := range slices.Backward(names) {
		if size += len(name.ID); size > KeptNameBytes {
			return names[i+1:]
		}
	}
	return names
}

// enterGate forgets what the gate, which is to judge afresh, made of the task before.
func (r *Review) enterGate(stepID string, first bool) {
	if first {
		*r = Review{}
	}
	r.Approved, r.RejectedBy, r.SentAwayBy = false, nil, ""
	r.Unpassed = slices.DeleteFunc(r.Unpassed, func(gate UnpassedGate) bool { return gate.StepID == stepID || gate.StepID == "" })
}

// override records that an admin forced the task past this gate, which also covers any earlier gate that it had not passed.
func (r *Review) override(stepID, admin string) {
	r.RejectedBy, r.SentAwayBy, r.Unpassed = nil, "", including(r.Unpassed, UnpassedGate{StepID: stepID})
	for i := range r.Unpassed {
		r.Unpassed[i].ForcedBy = admin
	}
	slices.SortFunc(r.Unpassed, func(a, b UnpassedGate) int { return cmp.Compare(a.StepID, b.StepID) })
	r.Unpassed = slices.Compact(r.Unpassed)
}

// outcomeAtEnd judges a task that has come to an end step. Whatever was not approved, rejected or overridden is cancelled.
func (t Task) outcomeAtEnd(byHand bool) Outcome {
	unjudged := slices.ContainsFunc(t.Review.Unpassed, func(gate UnpassedGate) bool { return gate.ForcedBy == "" })
	switch {
	case t.Workflow.FirstGate() == nil:
		return OutcomeReleased
	case byHand && !t.Gating.ApprovalsLeadHere:
		return OutcomeCancelled
	case len(t.Review.RejectedBy) > 0:
		return OutcomeRejected
	case unjudged || !t.Gating.ApprovalsLeadHere:
		return OutcomeCancelled
	case len(t.Review.Unpassed) > 0:
		return OutcomeOverridden
	case t.Review.Approved && (t.Requester == "" || len(t.Review.ApprovedBy) > 0):
		return OutcomeReleased
	default:
		return OutcomeCancelled
	}
}

// endIfAtEnd gives an open task that stands at an end step its outcome.
func (c *Change) endIfAtEnd(byHand bool) {
	if c.Gating.End && !c.Ended() {
		if c.Workflow.FirstGate() == nil {
			c.submitWork()
		}
		c.end(c.outcomeAtEnd(byHand), "")
	}
}

func (c *Change) end(outcome Outcome, reason string) {
	c.End = End{outcome, c.now}
	event := c.EndEvent()
	event.Reason = reason
	c.log(event)
}

// EndEvent tells of the end of a task that has ended.
func (h *Head) EndEvent() Event {
	event := Event{Action: TaskEnded, Outcome: h.End.Outcome, Submission: h.Submission.Number, Revision: h.Submission.Revision, WorkflowVersion: h.WorkflowVersion}
	if h.End.Outcome.Passes() {
		event.ApprovedBy = h.Review.ApprovedBy
	}
	if h.End.Outcome == OutcomeOverridden {
		event.Who = policy.Person(h.Review.ForcedBy())
	}
	return event
}

func (h *Head) errEnded(consequence string) error {
	if p := h.PullRequest; p != nil {
		return refusal.Conflict.Errorf("task %q has ended as %s, so %s; its work comes from its pull request, at %s", h.ID, h.End.Outcome, consequence, p.URL)
	}
	return refusal.Conflict.Errorf("task %q has ended as %s, so %s; submit to it to open it again", h.ID, h.End.Outcome, consequence)
}
