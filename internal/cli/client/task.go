package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// CreateTask creates a task.
func (c Client) CreateTask(ctx context.Context, in api.NewTask) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPost, "/tasks", in)
	return reply.Task, err
}

// Tasks reads a page of tasks.
func (c Client) Tasks(ctx context.Context, f api.TaskFilter, page api.Page) (api.TaskList, error) {
	return call[api.TaskList](ctx, c, http.MethodGet, "/tasks"+query(page, "workflow_id", f.WorkflowID, "step_id", f.StepID,
		"state", f.State, "attention", f.Attention, "waiting_on", f.WaitingOn, "q", f.Query, "label", f.Label, "outcome", f.Outcome, "brief", when(f.Brief, "true")), nil)
}

// Task reads a task.
func (c Client) Task(ctx context.Context, id string) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodGet, path("tasks", id), nil)
	return reply.Task, err
}

// EditTask changes a task's text.
func (c Client) EditTask(ctx context.Context, id string, in api.TaskEdit) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPatch, path("tasks", id), in)
	return reply.Task, err
}

// DeleteTask deletes a task.
func (c Client) DeleteTask(ctx context.Context, id string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, path("tasks", id), nil)
	return err
}

// Move moves a task by hand.
func (c Client) Move(ctx context.Context, id string, in api.ManualMove) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPost, path("tasks", id, "move"), in)
	return reply.Task, err
}

// Reevaluate acts on a task's guards.
func (c Client) Reevaluate(ctx context.Context, id string) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPost, path("tasks", id, "reevaluate"), nil)
	return reply.Task, err
}

// Submit brings new work to a task's first gate.
func (c Client) Submit(ctx context.Context, id string, in api.NewSubmission) (api.Submitted, error) {
	return call[api.Submitted](ctx, c, http.MethodPost, path("tasks", id, "submit"), in)
}

// Cancel ends a task where it stands.
func (c Client) Cancel(ctx context.Context, id, reason string) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPost, path("tasks", id, "cancel"), api.Cancellation{Reason: reason})
	return reply.Task, err
}
