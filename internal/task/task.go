package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Task is a head read together with its workflow. Its methods ask; those of Change act.
type Task struct {
	*Head
	Workflow *workflow.Workflow
	Step     *workflow.Step
}

// Of pairs a head with its version of its workflow, which is nil for a task that has none.
// Such a task gets an empty step, so that the rules need no special case for it.
func Of(head *Head, flow *workflow.Workflow) Task {
	if flow == nil {
		return Task{Head: head, Workflow: &workflow.Workflow{}, Step: &workflow.Step{}}
	}
	return Task{Head: head, Workflow: flow, Step: flow.Step(head.StepID)}
}

// Runner is the agent that does the work: the assignee, else the step's agent, else nobody.
func (t Task) Runner() string {
	if t.Assignee != "" {
		return t.Assignee
	}
	return t.Step.AgentID
}

func (t Task) isRunner(p policy.Participant) bool {
	return !p.Person && p.ID != "" && p.ID == t.Runner()
}

func (t Task) isAuthor(p policy.Participant) bool {
	return !p.Person && slices.Contains(t.Authors, p.ID)
}

func (t Task) isDeleted(p policy.Participant) bool {
	return !p.Person && slices.Contains(t.DeletedAgents, p.ID)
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
