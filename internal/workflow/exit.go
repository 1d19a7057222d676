package workflow

import (
	"slices"

	"quorate/internal/policy"
)

// Exit is a way out of a step. Both ways of writing a gate compile to these.
type Exit struct {
	To string
	// Requires is nil for an exit that is taken when the runner's turn ends.
	Requires *policy.Requirement
	// ByHand means that only a person takes the exit.
	ByHand bool
}

// OnRejection reports whether a rejection opens the exit.
func (e Exit) OnRejection() bool { return e.Requires != nil && e.Requires.IsVeto() }

// OnApproval reports whether the exit needs the gate's consent.
func (e Exit) OnApproval() bool { return e.Requires != nil && !e.Requires.IsVeto() }

func (s *Step) compile() *Gating {
	gating := &Gating{Exits: s.exits()}
	var all policy.Requirement
	for _, exit := range gating.Exits {
		if exit.Requires != nil {
			gating.Guards, all.AllOf = append(gating.Guards, exit), append(all.AllOf, *exit.Requires)
		}
	}
	gating.Everyone = all.Everyone()
	for _, requirement := range all.Flatten() {
		for _, role := range requirement.Panel.Roles {
			listed := func(seat TemplateSeat) bool { return seat.Role == role && seat.DecisionRequired }
			if requirement.Threshold.NeedsOnlySome() && slices.ContainsFunc(s.Seats, listed) {
				gating.ClosedRoles = append(gating.ClosedRoles, role)
			}
		}
		gating.Codeowners = gating.Codeowners || requirement.Codeowners
		if requirement.Escalation != nil {
			gating.EscalatesAfter = append(gating.EscalatesAfter, requirement.Escalation.After)
		}
	}
	return gating
}

func (s *Step) exits() (exits []Exit) {
	if gate := s.Gate; gate != nil {
		pass := &policy.Requirement{AllOf: cloneRequirements(gate.Require), MetIfSkipped: gate.PassIfNoneApply}
		for i, requirement := range pass.Flatten() {
			requirement.Index = i
		}
		everyone := pass.Everyone()
		// Any person may reject, but the seat of one who is named may have passed to an agent.
		veto := &policy.Requirement{Threshold: policy.AnyReject, Panel: policy.Panel{Roles: everyone.Roles, Agents: everyone.Agents, People: everyone.People}}
		return []Exit{{To: gate.Pass, Requires: pass}, {To: gate.Reject, Requires: veto}}
	}
	for _, move := range s.Moves {
		exit := Exit{To: move.To, ByHand: move.RequiresApproval}
		if move.Guard != nil {
			exit.Requires = move.Guard.Requirement()
		}
		exits = append(exits, exit)
	}
	return exits
}

func cloneRequirements(requirements []policy.Requirement) []policy.Requirement {
	clones := slices.Clone(requirements)
	for i := range clones {
		clones[i].AllOf, clones[i].AnyOf = cloneRequirements(clones[i].AllOf), cloneRequirements(clones[i].AnyOf)
	}
	return clones
}
