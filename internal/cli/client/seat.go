package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// Reassign changes a task's assignee.
func (c Client) Reassign(ctx context.Context, id, agentID string) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPost, path("tasks", id, "reassign"), api.Reassignment{AgentID: agentID})
	return reply.Task, err
}

// ClaimSeat seats someone.
func (c Client) ClaimSeat(ctx context.Context, id string, in api.SeatClaim) (api.Seated, error) {
	return call[api.Seated](ctx, c, http.MethodPost, path("tasks", id, "seats"), in)
}

// RemoveSeat takes a role from someone.
func (c Client) RemoveSeat(ctx context.Context, id string, role policy.Role, participant string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, path("tasks", id, "seats", string(role), participant), nil)
	return err
}
