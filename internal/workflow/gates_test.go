package workflow_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

func guarded(to string, threshold policy.Threshold) workflow.Move {
	return workflow.Move{To: to, Guard: &policy.Guard{Variant: policy.WaitForQuorum, Role: policy.Reviewer, Threshold: threshold}}
}

// shippedFirst lists the gate's destination ahead of the gate.
func shippedFirst() *workflow.Workflow {
	return &workflow.Workflow{StartStepID: "work", Steps: []workflow.Step{
		{ID: "shipped"},
		{ID: "parked"},
		{ID: "rework", Moves: []workflow.Move{{To: "review"}}},
		{ID: "work", Moves: []workflow.Move{{To: "review"}}},
		{ID: "review", Moves: []workflow.Move{
			guarded("shipped", policy.AllApprove), guarded("rework", policy.AnyReject), guarded("no-such-step", "forced"),
		}},
	}}
}

func gate(id, pass, reject string) workflow.Step {
	require := []policy.Requirement{{Panel: policy.Panel{Agents: []string{"ada"}}, Threshold: policy.AllApprove}}
	return workflow.Step{ID: id, Gate: &workflow.Gate{Pass: pass, Reject: reject, Require: require}}
}

func leadsTo(id, to string) workflow.Step {
	return workflow.Step{ID: id, Moves: []workflow.Move{{To: to}}}
}

func startingAt(start string, steps ...workflow.Step) *workflow.Workflow {
	return &workflow.Workflow{StartStepID: start, Steps: steps}
}

func stepsWhere(w *workflow.Workflow, holds func(*workflow.Gating) bool) string {
	return strings.Join(slices.DeleteFunc(w.StepIDs(), func(id string) bool { return !holds(w.Gating(id)) }), " ")
}

func TestGating(t *testing.T) {
	type step = workflow.Step
	for name, c := range map[string]struct {
		workflow                                     *workflow.Workflow
		firstGate, behindGate, approvalsLeadTo, ends string
	}{
		"built in": {workflow.Default(), "review", "approval done", "approval done", "done"},
		"no gate":  {startingAt("a", step{ID: "a"}, step{ID: "b"}), "", "", "b", "b"},
		"no gate, and a way out of the last step": {startingAt("a", leadsTo("a", "b"), leadsTo("b", "a")), "", "", "b", ""},
		"listing an end early does not expose it": {shippedFirst(), "review", "shipped", "shipped", "shipped"},
		"work after the last gate": {
			startingAt("work", leadsTo("work", "review"), gate("review", "deploy", "work"), leadsTo("deploy", "done"), step{ID: "done"}),
			"review", "deploy done", "deploy done", "done",
		},
		"ends that no approval leads to": {
			startingAt("review", gate("review", "done", "triage"), step{ID: "done"}, leadsTo("triage", "abandoned"), step{ID: "abandoned"}, step{ID: "cancelled"}),
			"review", "done triage abandoned cancelled", "done", "done abandoned cancelled",
		},
		"a stop between gates is no end": {
			startingAt("work", leadsTo("work", "review"), gate("review", "staged", "work"), step{ID: "staged"}, gate("approval", "done", "work"), step{ID: "done"}),
			"review", "staged approval done", "staged done", "done",
		},
		"an end may be listed ahead of an appeal": {
			startingAt("review", gate("review", "done", "appeal"), step{ID: "done"}, gate("appeal", "done", "refused"), step{ID: "refused"}),
			"review", "done appeal refused", "done", "done refused",
		},
		"the first gate is the one that the start leads to": {
			startingAt("work", gate("approval", "done", "work"), leadsTo("work", "review"), gate("review", "approval", "work"), step{ID: "done"}),
			"review", "approval done", "approval done", "done",
		},
		"or else one that no approval leads to": {
			startingAt("inbox", step{ID: "inbox"}, gate("approval", "done", "inbox"), gate("review", "approval", "inbox"), step{ID: "done"}),
			"review", "approval done", "approval done", "done",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := c.workflow
			assert.Equal(t, c.firstGate, cmp.Or(w.FirstGate(), &step{}).ID, "first gate")
			assert.Equal(t, c.behindGate, stepsWhere(w, func(g *workflow.Gating) bool { return g.BehindGate }), "behind a gate")
			assert.Equal(t, c.approvalsLeadTo, stepsWhere(w, func(g *workflow.Gating) bool { return g.ApprovalsLeadHere }), "where approvals lead")
			assert.Equal(t, c.ends, stepsWhere(w, func(g *workflow.Gating) bool { return g.End }), "ends")
		})
	}
}

func TestARoleIsClosedWhereTheStepListsItAndNeedsOnlySome(t *testing.T) {
	reviewer := workflow.TemplateSeat{Role: policy.Reviewer, UserID: "maya", DecisionRequired: true}
	for _, c := range []struct {
		threshold policy.Threshold
		listed    workflow.TemplateSeat
		closed    []policy.Role
	}{
		{policy.AtLeast(1), reviewer, []policy.Role{policy.Reviewer}},
		{policy.MajorityApprove, reviewer, []policy.Role{policy.Reviewer}},
		{policy.AllApprove, reviewer, nil},
		{policy.AllDecide, reviewer, nil},
		{policy.AtLeast(1), workflow.TemplateSeat{Role: policy.Reviewer, UserID: "maya"}, nil},
		{policy.AtLeast(1), workflow.TemplateSeat{Role: policy.Approver, UserID: "maya", DecisionRequired: true}, nil},
	} {
		seats := []workflow.TemplateSeat{c.listed}
		nested := policy.Requirement{AnyOf: []policy.Requirement{{Panel: policy.Panel{Roles: []policy.Role{policy.Reviewer}}, Threshold: c.threshold}}}
		w := startingAt("guard",
			workflow.Step{ID: "guard", Seats: seats, Moves: []workflow.Move{guarded("gate", c.threshold)}},
			workflow.Step{ID: "gate", Seats: seats, Gate: &workflow.Gate{Pass: "guard", Reject: "guard", Require: []policy.Requirement{nested}}},
		)
		assert.Equal(t, c.closed, w.Gating("guard").ClosedRoles, c)
		assert.Equal(t, c.closed, w.Gating("gate").ClosedRoles, c)
	}
}

func TestSkipsGate(t *testing.T) {
	for _, c := range []struct {
		workflow *workflow.Workflow
		from, to string
		skips    bool
	}{
		{workflow.Default(), "backlog", "review", false},
		{workflow.Default(), "review", "review", false},
		{workflow.Default(), "review", "approval", true},
		{workflow.Default(), "approval", "done", true},
		{workflow.Default(), "work", "done", true},
		{workflow.Default(), "review", "work", false},
		{workflow.Default(), "done", "approval", false},
		{shippedFirst(), "review", "shipped", true},
		{shippedFirst(), "work", "shipped", true},
		{shippedFirst(), "review", "rework", false},
		{shippedFirst(), "shipped", "work", false},
	} {
		assert.Equal(t, c.skips, c.workflow.SkipsGate(c.from, c.to), "%s to %s", c.from, c.to)
	}
}
