package engine

import (
	"context"
	"fmt"

	"quorate/internal/base/limits"
	"quorate/internal/task"
)

// Load reads a task on Quorate's own behalf. Its head may be that of an id that is free.
func (e *Engine) Load(ctx context.Context, taskID string) (task.Task, error) {
	found, err := e.store.HeadWith(ctx, taskID, Also{})
	if err != nil {
		return task.Task{}, err
	}
	return e.taskOf(ctx, found.Head)
}

// Title reads the title that a head names.
func (e *Engine) Title(ctx context.Context, head *task.Head) (string, error) {
	texts, err := e.store.Texts(ctx, true, head)
	if err != nil {
		return "", err
	}
	return texts[0].Title, nil
}

// taskOf returns a head as the rules need it.
func (e *Engine) taskOf(ctx context.Context, head *task.Head) (task.Task, error) {
	t, err := e.withWorkflow(ctx, head)
	if err != nil || !head.Format1 || !head.Exists() {
		return t, err
	}
	return e.upgrade(ctx, t)
}

// withWorkflow pairs a head with the version of its workflow that it runs on.
func (e *Engine) withWorkflow(ctx context.Context, head *task.Head) (task.Task, error) {
	if head.WorkflowID == "" {
		return task.Of(head, nil), nil
	}
	flow, err := e.store.Workflow(ctx, head.WorkflowID, head.WorkflowVersion)
	if err != nil {
		return task.Task{}, err
	}
	if flow == nil || flow.Step(head.StepID) == nil {
		return task.Task{}, fmt.Errorf("task %q stands at step %q of version %d of workflow %q, which the store lacks", head.ID, head.StepID, head.WorkflowVersion, head.WorkflowID)
	}
	return task.Of(head, flow), nil
}

// ReadJournal visits a task's journal entries in order, up to its head's version. It stops at one that has been purged.
func (e *Engine) ReadJournal(ctx context.Context, head *task.Head, visit func(*task.Entry)) error {
	for from := head.FirstVersion; from <= head.Version; {
		entries, _, err := e.store.Journal(ctx, head, from, int(min(head.Version-from+1, limits.MaxPageSize)))
		if err == nil && len(entries) == 0 {
			entries, err = e.store.Entries(ctx, head, from)
		}
		if err != nil || len(entries) == 0 {
			return err
		}
		for _, entry := range entries {
			visit(entry)
			from = entry.Version + 1
		}
	}
	return nil
}
