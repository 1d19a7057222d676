package view

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// requirements returns what the task needs in order to pass: a gate's own list, or each guard that approvals satisfy.
func requirements(t task.Task, results []policy.Result) []api.Requirement {
	shown := []api.Requirement{}
	for i := range results {
		switch result := &results[i]; {
		case result.IsVeto():
		case t.Step.Gate != nil:
			return requirementsOf(t, result.Parts)
		default:
			shown = append(shown, requirement(t, result))
		}
	}
	return shown
}

func requirementsOf(t task.Task, results []policy.Result) []api.Requirement {
	shown := make([]api.Requirement, len(results))
	for i := range results {
		shown[i] = requirement(t, &results[i])
	}
	return shown
}

func requirement(t task.Task, r *policy.Result) api.Requirement {
	shown := api.Requirement{
		Name: r.Name, State: stateOf(r), RequiredCount: r.Required, ReceivedCount: r.Received, ApprovedBy: []string{},
		MayApprove: api.Panel{Groups: r.Groups}, Escalated: r.Escalated, Why: why(t, r),
	}
	for _, verdict := range r.AllSupport() {
		if verdict.Stance == policy.Approve {
			shown.ApprovedBy = append(shown.ApprovedBy, verdict.Decider.ID)
		}
	}
	for _, member := range r.Eligible {
		switch {
		case t.LockedOut(member.Participant):
		case member.Person:
			shown.MayApprove.People = append(shown.MayApprove.People, member.ID)
		default:
			shown.MayApprove.Agents = append(shown.MayApprove.Agents, member.ID)
		}
	}
	if len(r.AnyOf) > 0 {
		shown.AnyOf = requirementsOf(t, r.Parts)
	} else if len(r.AllOf) > 0 {
		shown.AllOf = requirementsOf(t, r.Parts)
	}
	return shown
}

// maxNameBytes keeps a reply small, where each of many requirements could name the same large panel.
const maxNameBytes = 128 << 10

// limitNames cuts the requirements' lists of names once they have used up the room, and returns what is left of it.
func limitNames(requirements []api.Requirement, room int) int {
	for i := range requirements {
		r, cut := &requirements[i], false
		for _, names := range []*[]string{&r.ApprovedBy, &r.MayApprove.Agents, &r.MayApprove.People, &r.MayApprove.Groups} {
			if at := slices.IndexFunc(*names, func(name string) bool { room -= len(name) + len(`"",`); return room < 0 }); at >= 0 {
				*names, cut = (*names)[:at], true
			}
		}
		if cut {
			r.Why += "; there are too many names to list them all"
		}
		room = limitNames(r.AnyOf, limitNames(r.AllOf, room))
	}
	return room
}

func stateOf(r *policy.Result) api.RequirementState {
	switch {
	case r.Skipped:
		return api.Skipped
	case r.Met():
		return api.Met
	case r.Reason.Stuck():
		return api.Unmeetable
	default:
		return api.Pending
	}
}
