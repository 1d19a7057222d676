package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// Reassign changes a task's assignee.
func (c Client) Reassign(ctx context.Context, id string, in api.Reassignment) (api.Task, error) {
	reply, err := call[api.TaskReply](ctx, c, http.MethodPost, path("tasks", id, "reassign"), in)
	return reply.Task, err
}

// ClaimSeat seats someone.
func (c Client) ClaimSeat(ctx context.Context, id string, in api.SeatClaim) (api.Seated, error) {
	return call[api.Seated](ctx, c, http.MethodPost, path("tasks", id, "seats"), in)
}

// RemoveSeat takes a role from someone.
func (c Client) RemoveSeat(ctx context.Context, id string, role policy.Role, participant, reason string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, path("tasks", id, "seats", string(role), participant)+query(api.Page{}, "reason", reason), nil)
	return err
}
