package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
)

// ClaimSeat is the routes that change a task's seats.
func ClaimSeat(r *Router) {
	r.function = "claimSeat"
	handle(r, op{"POST /tasks/{id}/seats", "claimSeat", "Seat someone, or let them take over a seat", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.SeatClaim]) (api.Seated, error) {
			return r.Engine.ClaimSeat(ctx, caller, in.ID, in.Body)
		})
	type seatPath struct {
		ByID
		Role        string `path:"role"`
		Participant string `path:"participant" doc:"An agent's or a person's id, or the seat's own."`
		Reason      string `query:"reason"`
	}
	handleQuietly(r, op{"DELETE /tasks/{id}/seats/{role}/{participant}", "removeSeat", "Take a role from someone", http.StatusNoContent},
		func(ctx context.Context, caller *engine.Caller, in *seatPath) error {
			return r.Engine.RemoveSeat(ctx, caller, in.ID, policy.Role(in.Role), in.Participant, in.Reason)
		})
}

// Reassign is the route that changes a task's assignee.
func Reassign(r *Router) {
	r.function = "reassign"
	handle(r, op{"POST /tasks/{id}/reassign", "reassign", "Change who runs a task", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.Reassignment]) (api.TaskReply, error) {
			return taskReply(r.Engine.Reassign(ctx, caller, in.ID, in.Body))
		})
}
