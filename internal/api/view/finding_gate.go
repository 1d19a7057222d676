package view

import (
	"fmt"
	"slices"

	"quorate/internal/policy"
)

func (e *explanation) explainStuck() {
	for i := range e.status.Results {
		if !e.status.Results[i].Reason.Stuck() {
			continue
		}
		if e.NobodyIsAsked(&e.status.Results[i]) {
			e.add(string(policy.ThresholdUnsatisfiable), "No requirement applies, and an agent's request needs somebody's approval.", e.moveOn(), e.cancel())
		}
		e.status.Results[i].EachUnmeetable(func(r *policy.Result) {
			subject := "The move to " + stepName(e.Task, e.Gating.Guards[i].To)
			if e.Step.Gate != nil {
				subject = fmt.Sprintf("The requirement %q", r.Name)
			}
			e.add(string(r.Reason), fmt.Sprintf("%s is stuck: %s.", subject, whyUnmeetable(e.Task, r)), e.forUnmeetable(r))
		})
	}
	if e.status.NoSession && e.status.State == policy.Stuck {
		e.add(string(policy.SessionUnresolvable), "It has verdicts, but no session is active, so nothing acts on them.", e.reevaluate())
	}
}

// explainWait says for whom the gate waits, and how far it has come.
func (e *explanation) explainWait() {
	awaited := slices.Concat(memberIDs(e.status.Awaited), panelNames(policy.Panel{Groups: e.status.AwaitedGroups}))
	if len(awaited) == 0 {
		return
	}
	message := "Waiting for " + list(awaited) + "."
	for i := range e.status.Results {
		if result := &e.status.Results[i]; result.Reason == policy.ThresholdNotMet && !result.IsVeto() {
			message += " It moves to " + stepName(e.Task, e.Gating.Guards[i].To) + " when " + condition(result) + "."
		}
	}
	e.add(string(policy.ThresholdNotMet), message, e.approve(), e.object(), e.wakeIdle())
}

func condition(r *policy.Result) string {
	if !r.IsLeaf() {
		var open []string
		for i := range r.Parts {
			if part := &r.Parts[i]; part.Reason != "" {
				open = append(open, fmt.Sprintf("%s (%d of %d)", part.Name, part.Received, part.Required))
			}
		}
		return "it has " + list(open)
	}
	role, progress := string(r.Panel.Roles[0]), fmt.Sprintf(": %d of %d so far", r.Received, r.Required)
	switch r.Threshold {
	case policy.AllApprove:
		return "every " + role + " approves" + progress
	case policy.AllDecide:
		return "every " + role + " has given a verdict" + progress
	case policy.MajorityApprove:
		return "more than half of the " + role + "s approve" + progress
	default:
		return "enough " + role + "s approve" + progress
	}
}

func (e *explanation) explainRejection() {
	for i := range e.status.Results {
		result, exit := &e.status.Results[i], e.Gating.Guards[i]
		if !result.IsVeto() || result.Reason != policy.ThresholdNotMet {
			continue
		}
		who, effect := "anyone who may approve", "sends it to "
		if e.Step.Gate == nil {
			who = "any " + string(result.Panel.Roles[0])
		}
		if exit.ByHand {
			effect = "holds it for a person to move to "
		}
		e.add(rejectionReturns, "A rejection by "+who+", or by any person, "+effect+stepName(e.Task, exit.To)+".", e.requestChanges(result))
	}
}
