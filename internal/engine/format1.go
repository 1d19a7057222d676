package engine

import (
	"context"
	"fmt"

	"quorate/internal/base/limits"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// upgrade reads the journal of a task of format 1, so that no rule ever sees that format. The task's next commit stores the result.
func (e *Engine) upgrade(ctx context.Context, t task.Task) (task.Task, error) {
	var journal []*task.Entry
	for from := t.FirstVersion; from <= t.Version; from = journal[len(journal)-1].Version + 1 {
		entries, _, err := e.store.Journal(ctx, t.Head, from, int(min(t.Version-from+1, limits.MaxPageSize)))
		if err == nil && len(entries) == 0 {
			entries, err = e.store.Entries(ctx, t.Head, from)
		}
		if err != nil {
			return task.Task{}, err
		}
		if len(entries) == 0 {
			// What is known of the rest cannot release anything that was not released.
			break
		}
		journal = append(journal, entries...)
	}
	return task.Upgrade(t, journal, func(version int) (*workflow.Workflow, error) {
		flow, err := e.store.Workflow(ctx, t.WorkflowID, version)
		if flow == nil && err == nil {
			err = fmt.Errorf("task %q ran on version %d of workflow %q, which the store lacks", t.ID, version, t.WorkflowID)
		}
		return flow, err
	})
}
