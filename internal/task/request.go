package task

import (
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// asRequest checks a task that an agent creates in order to ask for approval. The workflow alone decides who judges it.
func (in Create) asRequest() (Create, error) {
	flow := in.Workflow
	if flow == nil || !flow.AgentsMayRequest || flow.FirstGate() == nil {
		return in, refusal.Forbidden.Errorf("an agent may create a task only in a workflow that has a gate and says agents_may_request: true; name one that does, or ask an admin")
	}
	gate := flow.FirstGate().ID
	if len(in.Nominees) > 0 || in.Assignee != "" || in.StepID != "" && in.StepID != gate {
		return in, refusal.Forbidden.Errorf("an agent's request starts at the workflow's first gate, and names no reviewer, approver or assignee; leave those out")
	}
	in.StepID = gate
	return in, nil
}

// isRequester reports whether the task is an agent's request, and this is that agent.
func (h *Head) isRequester(p policy.Participant) bool {
	return h.Requester != "" && policy.Agent(h.Requester) == p
}

// endRejectedRequest ends a request at its first rejection, wherever the workflow would have taken it. Nobody is there to rework it.
func (c *Change) endRejectedRequest() {
	if c.Requester == "" || c.Ended() {
		return
	}
	for i := range c.Ballots {
		if ballot := &c.Ballots[i]; ballot.Stands() && ballot.Verdict.Stance == policy.Reject {
			c.Review.RejectedBy = including(c.Review.RejectedBy, ballot.Verdict.Decider)
		}
	}
	if len(c.Review.RejectedBy) > 0 {
		c.end(OutcomeRejected, "")
		c.stopWork("task_rejected")
	}
}

// NobodyIsAsked reports whether a result would let a request out of its last gate with nobody's approval, because no requirement applies.
func (t Task) NobodyIsAsked(result *policy.Result) bool {
	if t.Requester == "" || t.Step.Gate == nil || result.IsVeto() || result.Required > 0 || len(t.Review.ApprovedBy) > 0 {
		return false
	}
	ahead := t.Workflow.Steps[t.Workflow.Position(t.Step.Gate.Pass):]
	return !slices.ContainsFunc(ahead, func(step workflow.Step) bool { return step.IsGate() && step.ID != t.StepID })
}
