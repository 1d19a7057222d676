package engine

import (
	"cmp"
	"context"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// ClaimSeat seats a participant, and settles the gate in the same commit.
func (e *Engine) ClaimSeat(ctx context.Context, caller *Caller, taskID string, in api.SeatClaim) (api.Seated, error) {
	who, err := in.Participant()
	if err := cmp.Or(identity.Editors.Check(caller.Caller, "change a task's seats"), err); err != nil {
		return api.Seated{}, err
	}
	member := policy.Member{Participant: who, Role: in.Role}
	done, err := e.run(ctx, caller, taskID, task.Seat{Member: member, DecisionRequired: in.DecisionRequired, Replaces: in.Replaces, Reason: in.Reason})
	if err != nil {
		return api.Seated{}, err
	}
	return view.Seated(done, member), nil
}

// RemoveSeat takes a role from a participant, and settles the gate in the same commit.
func (e *Engine) RemoveSeat(ctx context.Context, caller *Caller, taskID string, role policy.Role, participant, reason string) error {
	_, err := e.permit(ctx, caller, identity.Editors, "change a task's seats", taskID, task.Unseat{Role: role, Name: participant, Reason: reason})
	return err
}
