package workflow_test

import (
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

func behindGates(w *workflow.Workflow) []string {
	var ids []string
	for _, step := range w.Steps {
		if w.Gating(step.ID).BehindGate {
			ids = append(ids, step.ID)
		}
	}
	return ids
}

func TestBehindGate(t *testing.T) {
	assert.Equal(t, []string{"approval", "done"}, behindGates(workflow.Default()))
	assert.Equal(t, []string{"shipped"}, behindGates(shippedFirst()), "listing a destination early does not expose it")
	assert.Empty(t, behindGates(&workflow.Workflow{StartStepID: "a", Steps: []workflow.Step{{ID: "a"}, {ID: "b"}}}))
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
