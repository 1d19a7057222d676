package sim

import (
	"slices"
	"strconv"
	"time"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

var (
	groupIDs     = []string{"backend", "leads"}
	labels       = []string{"legal", "Legal", "urgent"}
	changedPaths = []string{"auth/login.go", "docs/guide.md", "main.go"}
)

// drawRequirements makes what a gate block says.
func drawRequirements(d dice, role policy.Role, pass, reject string) *workflow.Gate {
	gate := &workflow.Gate{Pass: pass, Reject: reject, RemindAfter: pick(d, 0, time.Second), AllowSelfReview: d.chance(0.15)}
	for n := range pick(d, 1, 1, 2, 3) {
		gate.Require = append(gate.Require, drawRequirement(d, role, "r"+strconv.Itoa(n), 2))
	}
	gate.PassIfNoneApply = !slices.ContainsFunc(gate.Require, alwaysApplies)
	return gate
}

func drawRequirement(d dice, role policy.Role, name string, levels int) policy.Requirement {
	r := policy.Requirement{Name: name}
	if levels > 0 && d.chance(0.25) {
		parts := []policy.Requirement{drawRequirement(d, role, name+"a", levels-1), drawRequirement(d, role, name+"b", levels-1)}
		*pick(d, &r.AnyOf, &r.AnyOf, &r.AllOf) = parts
	} else {
		r.Panel = pick(d, policy.Panel{Roles: []policy.Role{role}}, drawPanel(d), drawPanel(d), drawPanel(d))
		if r.Threshold = pick(d, policy.NApprove+"1", policy.NApprove+"1", policy.NApprove+"2"); len(r.Panel.Groups) == 0 {
			r.Threshold = pick(d, policy.NApprove+"1", policy.AllApprove, policy.MajorityApprove)
		}
		if d.chance(0.35) {
			r.Escalation = &policy.Escalation{After: pick(d, time.Second/4, 2*time.Second), Panel: drawPanel(d)}
		}
	}
	if d.chance(0.2) {
		r.When.Paths = []string{pick(d, "auth/**", "main.go")}
	}
	if d.chance(0.15) {
		r.When.Labels = []string{"legal"}
	}
	if d.chance(0.2) {
		r.UnlessOnlyPaths = []string{"docs/**"}
	}
	return r
}

func drawPanel(d dice) policy.Panel {
	return pick(d,
		policy.Panel{Agents: some(d, agentIDs)}, policy.Panel{People: some(d, personIDs)},
		policy.Panel{Groups: some(d, groupIDs)}, policy.Panel{Groups: some(d, groupIDs)},
		policy.Panel{Agents: some(d, agentIDs), People: some(d, personIDs), Groups: some(d, groupIDs)})
}

func alwaysApplies(r policy.Requirement) bool {
	parts := slices.Concat(r.AllOf, r.AnyOf)
	return len(r.When.Paths)+len(r.When.Labels)+len(r.UnlessOnlyPaths) == 0 && (len(parts) == 0 || slices.ContainsFunc(parts, alwaysApplies))
}

func asksARole(r policy.Requirement) bool {
	return len(r.Panel.Roles) > 0 || slices.ContainsFunc(slices.Concat(r.AllOf, r.AnyOf), asksARole)
}
