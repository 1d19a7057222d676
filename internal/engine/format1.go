package engine

import (
	"context"
	"fmt"

	"quorate/internal/task"
	"quorate/internal/workflow"
)

// upgrade reads the journal of a task of format 1, so that no rule ever sees that format. The task's next commit stores the result.
func (e *Engine) upgrade(ctx context.Context, t task.Task) (task.Task, error) {
	var journal []*task.Entry
	err := e.ReadJournal(ctx, t.Head, func(entry *task.Entry) {
		// A lost entry may have been an override, so what follows it must not release the task.
		if entry.Version == t.FirstVersion+int64(len(journal)) {
			journal = append(journal, entry)
		}
	})
	if err != nil {
		return task.Task{}, err
	}
	return task.Upgrade(t, journal, func(version int) (*workflow.Workflow, error) {
		flow, err := e.store.Workflow(ctx, t.WorkflowID, version)
		if flow == nil && err == nil {
			err = fmt.Errorf("task %q ran on version %d of workflow %q, which the store lacks", t.ID, version, t.WorkflowID)
		}
		return flow, err
	})
}
