package engine

import (
	"context"

	"quorate/internal/api"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// ClaimSeat seats a participant, and settles the gate in the same commit.
func (e *Engine) ClaimSeat(ctx context.Context, caller *Caller, taskID string, in api.SeatClaim) (api.Seated, error) {
	if err := identity.Editors.Check(caller.Caller, "change a task's seats"); err != nil {
		return api.Seated{}, err
	}
	done, err := decide(ctx, e, caller, taskID, func(c *task.Change) (api.Seated, error) {
		if err := c.MaySeat(in.Role); err != nil {
			return api.Seated{}, err
		}
		newcomer, err := e.participant(ctx, in.Party)
		if err != nil {
			return api.Seated{}, err
		}
		return c.ClaimSeat(newcomer, in)
	})
	return done.result, err
}

// RemoveSeat takes a role from a participant, and settles the gate in the same commit.
func (e *Engine) RemoveSeat(ctx context.Context, caller *Caller, taskID string, role policy.Role, participant string) error {
	if err := identity.Editors.Check(caller.Caller, "change a task's seats"); err != nil {
		return err
	}
	_, err := e.change(ctx, caller, taskID, func(c *task.Change) error {
		if err := c.MaySeat(role); err != nil {
			return err
		}
		return c.RemoveSeat(role, participant)
	})
	return err
}

// participant returns the person or the registered agent that a request names.
func (e *Engine) participant(ctx context.Context, party api.Party) (policy.Participant, error) {
	p, err := party.Participant()
	if err == nil {
		_, err = e.registered(ctx, p)
	}
	return p, err
}
