package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// Runs reads a page of the runs of a task's current round.
func (c Client) Runs(ctx context.Context, id string, page api.Page) (api.RunList, error) {
	return call[api.RunList](ctx, c, http.MethodGet, path("tasks", id, "runs")+query(page), nil)
}

// Wake queues another run for a participant.
func (c Client) Wake(ctx context.Context, id string, who api.WakeRequest) (api.Run, error) {
	reply, err := call[api.RunReply](ctx, c, http.MethodPost, path("tasks", id, "runs"), who)
	return reply.Run, err
}

// WakeFailed wakes an agent's failed runs on a page of tasks.
func (c Client) WakeFailed(ctx context.Context, agentID string, page api.Page) (api.RunList, error) {
	return call[api.RunList](ctx, c, http.MethodPost, path("agents", agentID, "wake")+query(page), nil)
}

// Inbox reads a page of the caller's open runs.
func (c Client) Inbox(ctx context.Context, page api.Page) (api.RunList, error) {
	return call[api.RunList](ctx, c, http.MethodGet, "/runs"+query(page), nil)
}

// ClaimRun takes a queued run, or returns nil.
func (c Client) ClaimRun(ctx context.Context, in api.RunClaim) (*api.Turn, error) {
	return call[*api.Turn](ctx, c, http.MethodPost, "/runs/claim", in)
}

// Heartbeat renews the lease of the client's run token.
func (c Client) Heartbeat(ctx context.Context, id string) (api.Run, error) {
	reply, err := call[api.RunReply](ctx, c, http.MethodPost, path("tasks", id, "turn", "heartbeat"), nil)
	return reply.Run, err
}

// GiveBack returns the run of the client's run token to the queue.
func (c Client) GiveBack(ctx context.Context, id string) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPost, path("tasks", id, "turn", "give-back"), nil)
	return reply.Task, err
}

// EndTurn completes the run of the client's run token.
func (c Client) EndTurn(ctx context.Context, id string, in api.TurnEnd) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPost, path("tasks", id, "turn", "complete"), in)
	return reply.Task, err
}

// HandOff says, as the runner, that the work is ready.
func (c Client) HandOff(ctx context.Context, id string, handoff api.Handoff) (api.HandedOff, error) {
	return call[api.HandedOff](ctx, c, http.MethodPost, path("tasks", id, "turn", "handoff"), handoff)
}
