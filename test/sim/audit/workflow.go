package audit

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// The simulator lists a workflow's steps in the order in which approved work goes through them, and those for rejected work before or after them all.

func (l *life) step() *workflow.Step { return &l.flow.Steps[l.position(l.stepID)] }

func (l *life) position(stepID string) int {
	return slices.IndexFunc(l.flow.Steps, func(s workflow.Step) bool { return s.ID == stepID })
}

// firstGate returns its position.
func (l *life) firstGate() int {
	return slices.IndexFunc(l.flow.Steps, func(s workflow.Step) bool { return isGate(&s) })
}

func (l *life) atOpenGate() bool { return isGate(l.step()) && l.outcome == "" }

func (l *life) atEnd() bool { return l.position(l.stepID) > l.firstGate() && len(l.exits()) == 0 }

// approvalsLeadHere is true of the first end, unless the last gate can only reject.
func (l *life) approvalsLeadHere() bool {
	gates := l.gatesBefore(l.stepID)
	lastGate, previous := &l.flow.Steps[l.position(gates[len(gates)-1])], &l.flow.Steps[l.position(l.stepID)-1]
	return len(exitsOf(previous)) > 0 && slices.ContainsFunc(exitsOf(lastGate), func(e exit) bool { return e.requires != nil && !e.isVeto() })
}

func (l *life) gatesBefore(stepID string) (ids []string) {
	for _, step := range l.flow.Steps[:l.position(stepID)] {
		if isGate(&step) {
			ids = append(ids, step.ID)
		}
	}
	return ids
}

func isGate(step *workflow.Step) bool {
	return step.Gate != nil || slices.ContainsFunc(step.Moves, func(m workflow.Move) bool { return m.Guard != nil })
}

// exit is a way out of a step. With no requirement, it is for the runner's turn.
type exit struct {
	to       string
	requires *policy.Requirement
	byHand   bool
}

func (e exit) isVeto() bool { return e.requires != nil && e.requires.Threshold == "any_reject" }

func (l *life) exits() []exit { return exitsOf(l.step()) }

func exitsOf(step *workflow.Step) (exits []exit) {
	if gate := step.Gate; gate != nil {
		return []exit{
			{to: gate.Pass, requires: &policy.Requirement{AllOf: gate.Require, MetIfSkipped: gate.PassIfNoneApply}},
			{to: gate.Reject, requires: &policy.Requirement{Threshold: "any_reject", Panel: everyoneIn(leavesOf(gate.Require))}},
		}
	}
	for _, move := range step.Moves {
		e := exit{to: move.To, byHand: move.RequiresApproval}
		if guard := move.Guard; guard != nil {
			e.requires = &policy.Requirement{Threshold: guard.Threshold, Panel: policy.Panel{Roles: []policy.Role{guard.Role}}, CountsAuthors: true}
		}
		exits = append(exits, e)
	}
	return exits
}

// leaves returns those of the step's requirements that have no parts.
func (l *life) leaves() (leaves []policy.Requirement) {
	if gate := l.step().Gate; gate != nil {
		return leavesOf(gate.Require)
	}
	for _, e := range l.exits() {
		if e.requires != nil {
			leaves = append(leaves, *e.requires)
		}
	}
	return leaves
}

func leavesOf(requirements []policy.Requirement) (leaves []policy.Requirement) {
	for _, r := range requirements {
		if parts := slices.Concat(r.AllOf, r.AnyOf); len(parts) > 0 {
			leaves = append(leaves, leavesOf(parts)...)
		} else {
			leaves = append(leaves, r)
		}
	}
	return leaves
}

// everyone returns all whom the step could ever ask, with repeats.
func (l *life) everyone() policy.Panel { return everyoneIn(l.leaves()) }

func everyoneIn(leaves []policy.Requirement) (all policy.Panel) {
	add := func(panel policy.Panel) {
		all.Roles, all.Groups = append(all.Roles, panel.Roles...), append(all.Groups, panel.Groups...)
		all.Agents, all.People = append(all.Agents, panel.Agents...), append(all.People, panel.People...)
	}
	for _, r := range leaves {
		if add(r.Panel); r.Escalation != nil {
			add(r.Escalation.Panel)
		}
	}
	return all
}
