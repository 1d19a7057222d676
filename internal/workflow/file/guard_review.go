package file

import (
	"slices"
	"strconv"
	"strings"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// reviewGuards looks for ways in which a step's guards do not do what they seem to.
func (p place) reviewGuards(n *node, w *workflow.Workflow, step *workflow.Step) {
	if len(step.Wakes) == 0 {
		p.warn(n, "this gate wakes nobody; add %s under %s", queueRunForEach, onEnter)
	}
	p.reviewRejections(n, w, step)
	for i, move := range step.Moves {
		switch {
		case move.Guard == nil:
			p.reviewUnguarded(n, w, step, move)
		case move.OnVeto():
			p.reviewRejectionRoute(n, w, move.To)
		case move.Guard.Threshold == policy.AllDecide && slices.ContainsFunc(step.Moves[i:], workflow.Move.OnVeto):
			p.fault(n, "all_decide is listed ahead of any_reject, and a rejection satisfies both; list the any_reject move first")
		}
	}
}

// reviewRejections warns of those whose rejection no move acts on. A person's is heard by the guard of either role.
func (p place) reviewRejections(n *node, w *workflow.Workflow, step *workflow.Step) {
	heard := map[policy.Role]bool{}
	for _, move := range step.Moves {
		if move.OnVeto() && !move.RequiresApproval && move.To != step.ID {
			heard[move.Guard.Role] = true
		}
	}
	if len(heard) == 0 {
		p.warn(n, "a rejection moves nothing at this gate; add a move back whose threshold is any_reject")
		return
	}
	for _, role := range []policy.Role{policy.Reviewer, policy.Approver} {
		listed := panel(step, role)
		onlyPeople := len(listed) > 0 && !slices.ContainsFunc(listed, func(s workflow.TemplateSeat) bool { return s.AgentID != "" })
		if slices.Contains(w.Gating(step.ID).Everyone.Roles, role) && !heard[role] && !onlyPeople {
			p.warn(n, "a rejection by an agent that is only a %s moves nothing at this gate; add an any_reject move for that role", role)
		}
	}
}

// reviewRejectionRoute passes over a rejection that leads straight to an end of its own, which says what it means.
func (p place) reviewRejectionRoute(n *node, w *workflow.Workflow, to string) {
	if end := endWithoutGate(w, to); end != "" && (end != to || w.Gating(end).ApprovalsLeadHere) {
		p.warn(n, "a rejection leads to the end %s with no gate between, so the task ends there as rejected; to have the rework judged, lead it back to a gate", quote(end))
	}
}

func (p place) reviewUnguarded(n *node, w *workflow.Workflow, step *workflow.Step, move workflow.Move) {
	if move.RequiresApproval || w.Step(move.To) == nil {
		return
	}
	if end := endWithoutGate(w, move.To); end != "" {
		p.warn(n, "the move to %s has no guard, so the end of the runner's turn takes a task past this gate, and it ends at %s as cancelled; add a guard", quote(move.To), quote(end))
	} else if w.SkipsGate(step.ID, move.To) {
		p.warn(n, "the move to %s has no guard, so the end of the runner's turn takes a task past this gate unapproved; add a guard", quote(move.To))
	}
}

// endWithoutGate returns an end that moves lead to from a step without coming to a gate, or "".
func endWithoutGate(w *workflow.Workflow, from string) string {
	reached := w.Reach(from, func(step *workflow.Step, _ workflow.Exit) bool { return !step.IsGate() })
	for _, id := range w.StepIDs() {
		if reached[id] && w.Gating(id).End {
			return id
		}
	}
	return ""
}

// reviewPanels warns of a number of approvals that the participants of a closed panel cannot reach.
func (p place) reviewPanels(n *node, w *workflow.Workflow, step *workflow.Step) {
	for _, guard := range w.Gating(step.ID).Guards {
		for _, r := range guard.Requires.Flatten() {
			needed, err := strconv.Atoi(strings.TrimPrefix(string(r.Threshold), string(policy.NApprove)))
			if err != nil || len(r.Panel.Roles) == 0 || len(r.Panel.Groups) > 0 {
				continue
			}
			role := r.Panel.Roles[0]
			if listed := len(panel(step, role)); listed > 0 && listed+len(r.Panel.Agents)+len(r.Panel.People) < needed {
				p.warn(n, "the gate needs %d approvals, but only the participants listed as %s count, and they number %d; list more, or an admin must seat the rest on each task",
					needed, role, listed)
			}
		}
	}
}

// panel returns the participants whom a step lists to decide in a role.
func panel(step *workflow.Step, role policy.Role) []workflow.TemplateSeat {
	return slices.DeleteFunc(slices.Clone(step.Seats), func(s workflow.TemplateSeat) bool { return s.Role != role || !s.DecisionRequired })
}
