package view

import (
	"fmt"
	"strings"

	"quorate/internal/policy"
	"quorate/internal/task"
)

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
