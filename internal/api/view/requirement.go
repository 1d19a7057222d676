package view

import (
	"fmt"
	"slices"
	"strings"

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

func why(t task.Task, r *policy.Result) string {
	if r.Skipped {
		return whySkipped(r)
	}
	text := whyApplies(r)
	if r.Reason.Stuck() {
		text += "; " + whyUnmeetable(t, r)
	} else if len(r.Authors) > 0 {
		text += "; " + authorsBarred(r)
	}
	switch {
	case r.Escalated:
		text += "; escalated after " + duration(r.Escalation.After)
	case r.Escalation != nil && !r.Met():
		text += "; " + list(panelNames(r.Escalation.Panel)) + " may approve too after " + duration(r.Escalation.After)
	}
	return text
}

func whySkipped(r *policy.Result) string {
	var facts []string
	switch {
	case len(r.Parts) > 0:
		return "none of its parts applies"
	case r.Codeowners && r.Parts != nil:
		return "no changed path has an owner in CODEOWNERS"
	case len(r.UnlessOnlyPaths) > 0 && r.PathsKnown && r.OtherPath == "":
		return "every changed path matches " + alternatives(r.UnlessOnlyPaths)
	case len(r.When.Paths) > 0:
		facts = append(facts, "no changed path matches "+alternatives(r.When.Paths))
	}
	if len(r.When.Labels) > 0 {
		facts = append(facts, "the task has no label "+alternatives(r.When.Labels))
	}
	return strings.Join(facts, ", and ")
}

func whyApplies(r *policy.Result) string {
	switch {
	case r.Share != nil:
		return "CODEOWNERS names them for " + pathsOf(r.Share)
	case r.Path != "":
		return r.Path + " matches " + r.Pattern
	case r.Label != "":
		return "the task was labelled " + r.Label
	case r.OtherPath != "":
		return r.OtherPath + " is outside " + alternatives(r.UnlessOnlyPaths)
	case len(r.When.Paths)+len(r.UnlessOnlyPaths) > 0:
		return "no admin key has listed the changed paths, so any may have changed"
	case r.Codeowners:
		return "each changed path needs one of its owners"
	default:
		return "it always applies"
	}
}

func whyUnmeetable(t task.Task, r *policy.Result) string {
	switch {
	case !r.IsLeaf() && len(r.AnyOf) > 0:
		return "none of its parts can be met"
	case !r.IsLeaf():
		return "one of its parts cannot be met"
	case r.Codeowners:
		return whyNoOwners(t.PullRequest)
	case r.Share != nil && len(r.Share.People) == 0:
		return "no person in Quorate has such a login, or is in such a team that Quorate can see"
	case r.Reason == policy.SlateEmpty && len(r.Panel.Roles) > 0:
		return fmt.Sprintf("nobody has a deciding seat as %s", r.Panel.Roles[0])
	case r.Reason == policy.SlateEmpty:
		return "everyone whom it names has been removed from this task"
	case r.Reason == policy.ThresholdUnrecognized:
		return fmt.Sprintf("it has the threshold %q, which Quorate does not know", r.Threshold)
	case r.Reason == policy.GuardVariantUnrecognized:
		return "its guard was stored with a fault, and never fires"
	case r.Reason != policy.ThresholdUnsatisfiable:
		return "it could not be evaluated, and the server's log has the cause"
	}
	text := fmt.Sprintf("it needs %s, and %d can approve", count(r.Required, "approval"), r.Able)
	if len(r.Groups) > 0 {
		text += " (of " + list(panelNames(policy.Panel{Groups: r.Groups})) + ", less authors and those who are disabled)"
	}
	if len(r.Authors) > 0 {
		text += "; " + authorsBarred(r)
	}
	for _, member := range r.Eligible {
		if presence := t.PresenceOf(member.Participant); presence.LockedOut() {
			text += fmt.Sprintf("; %s has been %s", member.ID, presence)
		}
	}
	return text
}

func authorsBarred(r *policy.Result) string {
	return list(memberIDs(r.Authors)) + " had a hand in the work, and may not approve it"
}

func pathsOf(share *policy.Share) string {
	if share.Paths == 1 {
		return share.FirstPath
	}
	return share.FirstPath + " and " + count(share.Paths-1, "other path")
}

func whyNoOwners(pr *task.PullRequest) string {
	switch {
	case pr == nil:
		return "the task is no pull request's, so it has no CODEOWNERS"
	case pr.Ownership == nil:
		return "CODEOWNERS has not been read yet"
	default:
		return pr.Ownership.Problem
	}
}
