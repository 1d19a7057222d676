package sim

import (
	"slices"
	"time"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

var workflowIDs = []string{workflow.DefaultID, "panel", "lanes", "policy"}

// stepIDs are all that a workflow may have, in order. Each has work, review and done.
var stepIDs = []string{"backlog", "work", "review", "build", "approval", "ship", "done", "declined", "rework"}

// drawWorkflow makes a version of a workflow. Versions differ in gates, seats, limits and steps, which gives migrations work to do.
func drawWorkflow(d dice, id string) *workflow.Workflow {
	chances := map[string]float64{"backlog": 0.2, "work": 1, "review": 1, "build": 0.15, "approval": 0.6, "ship": 0.15, "done": 1, "declined": 0.3, "rework": 0.15}
	ids := slices.DeleteFunc(slices.Clone(stepIDs), func(id string) bool { return !d.chance(chances[id]) })

	flow := &workflow.Workflow{ID: id, Name: id, StartStepID: "work"}
	for i, stepID := range ids {
		step := workflow.Step{}
		switch {
		case stepID == "backlog", stepID == "done", stepID == "declined":
		case stepID == "rework":
			step = drawWork(d, "review")
		case stepID == "review":
			step = drawGate(d, id, policy.Reviewer, ids[i+1], pickAmong(d, ids, "work", "declined", "rework"))
		case stepID == "approval" && d.chance(0.9):
			step = drawGate(d, id, policy.Approver, ids[i+1], pickAmong(d, ids, "work", "build", "declined", "rework"))
		default:
			step = drawWork(d, ids[i+1])
		}
		if step.ID = stepID; id == "lanes" && len(step.Wakes) > 0 {
			step.WIPLimit = pick(d, 0, 1, 1, 2)
		}
		flow.Steps = append(flow.Steps, step)
	}
	return flow
}

// pickAmong picks one of the choices that a workflow has.
func pickAmong(d dice, ids []string, choices ...string) string {
	return pick(d, slices.DeleteFunc(choices, func(id string) bool { return !slices.Contains(ids, id) })...)
}

func drawWork(d dice, next string) workflow.Step {
	step := workflow.Step{
		AgentID: pick(d, "", pick(d, agentIDs...)), MaxRounds: pick(d, 0, 0, 1), RequiresSignal: d.chance(0.15), TurnTimeout: drawTimeout(d),
		Wakes: []workflow.Wake{{Role: policy.Runner}}, Moves: []workflow.Move{{To: next, RequiresApproval: d.chance(0.05)}},
	}
	// Casting is an entry action that can fail, which leaves a rejection stored and its move still to be made.
	if d.chance(0.5) {
		step.Casts = []workflow.Cast{{Role: policy.Approver}}
	}
	return step
}

func drawTimeout(d dice) time.Duration { return pick(d, 0, 0, 0, time.Second) }

func drawGate(d dice, workflowID string, role policy.Role, pass, reject string) workflow.Step {
	step := workflow.Step{MaxRounds: pick(d, 0, 0, 2), OverdueSeconds: pick(d, 0.0, 0, 0, 2), TurnTimeout: drawTimeout(d)}
	if workflowID == "policy" && d.chance(0.9) || d.chance(0.15) {
		if step.Gate = drawRequirements(d, role, pass, reject); !slices.ContainsFunc(step.Gate.Require, asksARole) {
			return step
		}
	} else {
		step.Wakes, step.Moves = []workflow.Wake{{Role: role}}, drawGuardedMoves(d, role, pass, reject)
	}
	if d.chance(0.1) {
		step.Wakes = append(step.Wakes, workflow.Wake{Role: policy.Runner})
	}
	if d.chance(0.6) {
		step.Casts = []workflow.Cast{{Role: role, AllowSelfReview: d.chance(0.5)}}
	}
	if d.chance(0.4) {
		step.Seats = append(step.Seats, workflow.TemplateSeat{Role: role, AgentID: pick(d, agentIDs...), DecisionRequired: true})
	}
	if d.chance(0.25) {
		step.Seats = append(step.Seats, workflow.TemplateSeat{Role: role, UserID: pick(d, personIDs...), DecisionRequired: d.chance(0.8)})
	}
	return step
}

func drawGuardedMoves(d dice, role policy.Role, pass, reject string) []workflow.Move {
	guard := func(role policy.Role, threshold policy.Threshold) *policy.Guard {
		return &policy.Guard{Variant: policy.WaitForQuorum, Role: role, Threshold: threshold}
	}
	threshold := pick(d, policy.AllApprove, policy.AllDecide, policy.MajorityApprove, policy.NApprove+"1", policy.NApprove+"2")
	approval := workflow.Move{To: pass, Guard: guard(role, threshold), RequiresApproval: d.chance(0.1)}
	rejection := workflow.Move{To: reject, Guard: guard(pick(d, role, role, policy.Reviewer), policy.AnyReject), RequiresApproval: d.chance(0.1)}
	unguarded := workflow.Move{To: pass}
	lastResort := []workflow.Move{{To: pass, Guard: guard(role, policy.AllApprove)}, {To: reject, Guard: guard(role, policy.AllDecide)}}
	usual := []workflow.Move{approval, rejection}
	return pick(d, usual, usual, usual, usual, lastResort,
		[]workflow.Move{rejection, approval}, []workflow.Move{approval}, []workflow.Move{approval, rejection, unguarded}, []workflow.Move{unguarded, rejection})
}
