package task

import (
	"cmp"
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Task is a head read together with its version of its workflow. Its methods only ask, and do no I/O.
// Step and Gating are never nil, and are always those of the head's StepID.
type Task struct {
	*Head
	Workflow *workflow.Workflow
	Step     *workflow.Step
	Gating   *workflow.Gating
}

// Of pairs a head with its version of its workflow, which is nil for a task that has none.
// Such a task gets an empty step, so that the rules need no special case for it.
func Of(head *Head, flow *workflow.Workflow) Task {
	if flow == nil {
		flow = &workflow.Workflow{}
	}
	return Task{Head: head, Workflow: flow}.at(head.StepID)
}

// at returns the task as it would be seen from another step, which a migration may have dropped.
func (t Task) at(stepID string) Task {
	if t.Step = t.Workflow.Step(stepID); t.Step == nil {
		t.Step = &workflow.Step{ID: stepID}
	}
	t.Gating = t.Workflow.Gating(stepID)
	return t
}

// Runner is the agent that does the work: the assignee, else the step's agent, else nobody.
func (t Task) Runner() string { return cmp.Or(t.Assignee, t.Step.AgentID) }

func (t Task) isRunner(p policy.Participant) bool {
	return !p.Person && p.ID != "" && p.ID == t.Runner()
}

// AtOpenGate reports whether verdicts can move the task.
func (t Task) AtOpenGate() bool { return len(t.Gating.Guards) > 0 && !t.Ended() }

func (t Task) requireStep(action string) error {
	if t.StepID == "" {
		return refusal.StepUnbound.Errorf("task %q has no workflow step bound, so nobody can %s; create the task in a workflow", t.ID, action)
	}
	return nil
}

// find returns a pointer to the first match, or nil.
func find[T any](items []T, match func(*T) bool) *T {
	for i := range items {
		if match(&items[i]) {
			return &items[i]
		}
	}
	return nil
}

// including returns the items with each of more that they lack. It never writes into the array that it was given.
func including[T comparable](items []T, more ...T) []T {
	items = slices.Clip(items)
	for _, item := range more {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}
