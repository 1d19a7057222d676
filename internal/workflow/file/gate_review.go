package file

import (
	"cmp"
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// reviewGates is given a copy of the workflow, since a workflow remembers what it was asked about its gates.
func (p place) reviewGates(n *node, steps outline, w *workflow.Workflow) {
	if !p.checkRequirementCounts(n, w) {
		return
	}
	p.checkParticipantCount(n, w)
	for i := range w.Steps {
		step := &w.Steps[i]
		at := p.in("step " + quote(step.ID))
		at.reviewPanels(steps[i].source, w, step)
		if step.Gate != nil {
			at.checkSeatsCount(steps[i].source, w, step)
			at.in("gate").checkRoutes(steps[i].source.get("gate"), steps, w, step)
		} else if step.IsGate() {
			at.reviewGuards(steps[i].source, w, step)
		}
	}
}

func (p place) checkRequirementCounts(n *node, w *workflow.Workflow) bool {
	var all policy.Requirement
	for i := range w.Steps {
		if gate := w.Steps[i].Gate; gate != nil {
			all.AllOf = append(all.AllOf, gate.Require...)
		}
	}
	if count := len(all.Flatten()) - 1; count > limits.MaxRequirements {
		p.fault(n, "there are %d requirements, past the limit of %d a workflow", count, limits.MaxRequirements)
		return false
	}
	if count := len(all.Everyone().Groups); count > limits.MaxGroupsNamed {
		p.fault(n, "the requirements name %d groups, past the limit of %d a workflow", count, limits.MaxGroupsNamed)
	}
	return true
}

// checkSeatsCount refuses a seat that looks as if the gate would wait for it, and that no requirement asks.
func (p place) checkSeatsCount(n *node, w *workflow.Workflow, step *workflow.Step) {
	for _, role := range []policy.Role{policy.Reviewer, policy.Approver} {
		cast := slices.ContainsFunc(step.Casts, func(c workflow.Cast) bool { return c.Role == role })
		if (cast || len(panel(step, role)) > 0) && !slices.Contains(w.Gating(step.ID).Everyone.Roles, role) {
			p.fault(cmp.Or(n.get("participants"), n), "the step seats a %s, but the gate would not wait for one; add {role: %[1]s} under require", role)
		}
	}
}

func (p place) checkRoutes(n *node, steps outline, w *workflow.Workflow, step *workflow.Step) {
	gate := step.Gate
	if gate.Pass == "" || gate.Reject == "" || gate.Pass == gate.Reject {
		return
	}
	afterPass := w.Reach(gate.Pass, func(_ *workflow.Step, exit workflow.Exit) bool { return !exit.OnRejection() && !exit.ByHand })
	if afterPass[step.ID] {
		p.fault(cmp.Or(n.get("pass"), n), "passing to %s leads back to this gate, so approved work would go round for ever; set pass to a later step", quote(gate.Pass))
		return
	}

	if skipped := skippedGate(w, step); skipped != "" {
		p.fault(n.get("pass"), "passing to %s goes over the gate %s, which nothing else leads to; pass to that gate, or leave pass out", quote(gate.Pass), quote(skipped))
	}

	at := cmp.Or(n.get("reject"), n)
	unjudged := w.Reach(gate.Reject, func(from *workflow.Step, _ workflow.Exit) bool { return !from.IsGate() })
	elsewhere := w.Reach(gate.Reject, func(from *workflow.Step, _ workflow.Exit) bool { return from.ID != step.ID })
	rejectAt := w.Position(gate.Reject)
	switch {
	case unjudged[gate.Pass] || approvedEnd(w, unjudged) != "":
		p.fault(at, "rejected work would go from %s to %s unjudged; set reject to a step that leads back to this gate",
			quote(gate.Reject), quote(cmp.Or(approvedEnd(w, unjudged), gate.Pass)))
	case steps[rejectAt].bare() && w.Gating(gate.Reject).End && rejectAt < w.Position(gate.Pass):
		p.fault(at, "nothing leads from %s back to this gate; list it before the gate to have the work redone, or last to end the task there", quote(gate.Reject))
	case approvedEnd(w, elsewhere) != "":
		p.warn(at, "rejected work can go from %s to %s by another gate, without passing this one", quote(gate.Reject), quote(approvedEnd(w, elsewhere)))
	}
}

// skippedGate returns a gate that is listed between a gate and its pass, and that no task would come to, or "".
func skippedGate(w *workflow.Workflow, from *workflow.Step) string {
	anyExit := func(*workflow.Step, workflow.Exit) bool { return true }
	for at := w.Position(from.ID) + 1; at < w.Position(from.Gate.Pass); at++ {
		if step := &w.Steps[at]; step.IsGate() && !w.Reach(w.StartStepID, anyExit)[step.ID] && !w.Reach(from.ID, anyExit)[step.ID] {
			return step.ID
		}
	}
	return ""
}

// approvedEnd returns the first of these steps at which approved work ends, or "".
func approvedEnd(w *workflow.Workflow, among map[string]bool) string {
	for _, id := range w.StepIDs() {
		if gating := w.Gating(id); among[id] && gating.End && gating.ApprovalsLeadHere {
			return id
		}
	}
	return ""
}
