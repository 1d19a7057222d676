package view

import (
	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// WorkflowVersion names a stored workflow.
func WorkflowVersion(v workflow.Summary) api.WorkflowVersion {
	return api.WorkflowVersion{ID: v.ID, Version: v.Version, Name: v.Name, Author: v.Origin.Author, PushedAt: v.Origin.PushedAt}
}

// Workflow returns a workflow as the API shows it.
func Workflow(flow *workflow.Workflow) api.Workflow {
	return api.Workflow{
		WorkflowVersion: WorkflowVersion(flow.Summary()), StartStepID: flow.StartStepID, Prompt: flow.Prompt, AgentsMayRequest: flow.AgentsMayRequest,
		Steps: each(flow.Steps, func(s workflow.Step) api.Step { return step(s, flow.Gating(s.ID).End) }),
	}
}

func step(s workflow.Step, end bool) api.Step {
	wake := func(w workflow.Wake) api.Wake { return api.Wake(w) }
	step := api.Step{
		ID: s.ID, Name: s.Name, Prompt: s.Prompt, AgentID: s.AgentID, WIPLimit: s.WIPLimit, OverdueSeconds: s.OverdueSeconds, RequiresSignal: s.RequiresSignal, End: end,
		TurnTimeoutSeconds: s.TurnTimeout.Seconds(),
		Seats:              each(s.Seats, func(seat workflow.TemplateSeat) api.TemplateSeat { return api.TemplateSeat(seat) }),
		Casts:              each(s.Casts, func(cast workflow.Cast) api.Cast { return api.Cast(cast) }),
		Wakes:              each(s.Wakes, wake), TurnWakes: each(s.TurnWakes, wake),
		Moves: each(s.Moves, func(m workflow.Move) api.Move {
			return api.Move{To: m.To, Guard: (*api.GuardRule)(m.Guard), RequiresApproval: m.RequiresApproval}
		}),
	}
	if s.MaxRounds != 0 {
		step.MaxRounds = new(s.RoundLimit())
	}
	if g := s.Gate; g != nil {
		step.Gate = &api.Gate{
			Pass: g.Pass, Reject: g.Reject, Require: each(g.Require, requirementRule), RemindAfterSeconds: g.RemindAfter.Seconds(),
			AllowSelfReview: g.AllowSelfReview, PassIfNoneApply: g.PassIfNoneApply,
		}
	}
	return step
}

func requirementRule(r policy.Requirement) api.RequirementRule {
	rule := api.RequirementRule{
		Name: r.Name, Panel: panel(r.Panel), Roles: r.Panel.Roles, Codeowners: r.Codeowners, Threshold: r.Threshold,
		WhenPaths: r.When.Paths, WhenLabels: r.When.Labels, UnlessOnlyPaths: r.UnlessOnlyPaths,
		AllOf: each(r.AllOf, requirementRule), AnyOf: each(r.AnyOf, requirementRule),
	}
	if e := r.Escalation; e != nil {
		rule.Escalate = &api.Escalation{AfterSeconds: e.After.Seconds(), Panel: panel(e.Panel)}
	}
	return rule
}

func panel(p policy.Panel) api.Panel {
	return api.Panel{Agents: p.Agents, People: p.People, Groups: p.Groups}
}
