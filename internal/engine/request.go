package engine

import (
	"context"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// Approval tells an agent how its own request has fared.
func (e *Engine) Approval(ctx context.Context, caller *Caller, taskID string) (api.ApprovalState, error) {
	if err := identity.Workers.Check(caller.Caller, "ask after its request"); err != nil {
		return api.ApprovalState{}, err
	}
	t, err := e.read(ctx, caller, taskID)
	if refusal.Forbidden.Is(err) || err == nil && t.Requester != caller.Subject {
		err = refusal.Forbidden.Errorf("task %q is not a request of agent %q; use the task_id that its request was answered with", taskID, caller.Subject)
	}
	if err != nil {
		return api.ApprovalState{}, err
	}
	verdicts, err := e.decisions(ctx, t, false, api.Page{})
	return view.ApprovalState(view.Task(t, task.Texts{}, view.Viewer{Now: e.now()}), verdicts.Decisions), err
}
