package sim

import (
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

var workflowIDs = []string{workflow.DefaultID, "panel", "lanes"}

// drawWorkflow makes a version of a workflow. Versions differ in thresholds, seats, limits and steps, which gives migrations work to do.
func drawWorkflow(d dice, id string) *workflow.Workflow {
	steps := []workflow.Step{drawWork(d), drawGate(d, "review", policy.Reviewer, "done")}
	if d.chance(0.7) {
		steps[1].Moves[0].To = "approval"
		steps = append(steps, drawGate(d, "approval", policy.Approver, "done"))
	}
	if id == "lanes" {
		for i := range steps {
			steps[i].WIPLimit = pick(d, 0, 1, 1, 2)
		}
	}
	return &workflow.Workflow{ID: id, Name: id, StartStepID: "work", Steps: append(steps, workflow.Step{ID: "done"})}
}

func drawWork(d dice) workflow.Step {
	step := workflow.Step{
		ID: "work", AgentID: pick(d, "", pick(d, agentIDs...)), MaxRounds: pick(d, 0, 0, 2),
		Wakes: []workflow.Wake{{Role: policy.Runner}}, Moves: []workflow.Move{{To: "review"}},
	}
	// Casting is the entry action that can fail, which leaves a rejection stored and its move still to be made.
	if d.chance(0.5) {
		step.Casts = []workflow.Cast{{Role: policy.Approver}}
	}
	return step
}

func drawGate(d dice, id string, role policy.Role, next string) workflow.Step {
	guard := func(role policy.Role, threshold policy.Threshold) *policy.Guard {
		return &policy.Guard{Variant: policy.WaitForQuorum, Role: role, Threshold: threshold}
	}
	step := workflow.Step{
		ID: id, MaxRounds: pick(d, 0, 0, 3), OverdueSeconds: pick(d, 0.0, 2),
		Wakes: []workflow.Wake{{Role: role}},
		Moves: []workflow.Move{
			{To: next, Guard: guard(role, pick(d, policy.AllApprove, policy.AllDecide, policy.MajorityApprove, policy.NApprove+"2"))},
			{To: "work", Guard: guard(pick(d, role, role, policy.Reviewer), policy.AnyReject)},
		},
	}
	if d.chance(0.6) {
		step.Casts = []workflow.Cast{{Role: role, AllowSelfReview: d.chance(0.5)}}
	}
	if d.chance(0.4) {
		step.Seats = append(step.Seats, workflow.TemplateSeat{Role: role, AgentID: pick(d, agentIDs...), DecisionRequired: true})
	}
	if d.chance(0.2) {
		step.Seats = append(step.Seats, workflow.TemplateSeat{Role: role, UserID: pick(d, personIDs...), DecisionRequired: d.chance(0.8)})
	}
	return step
}
