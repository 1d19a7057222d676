package engine

import (
	"context"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// world answers a rule's questions from the store, on behalf of one request.
type world struct {
	ctx context.Context
	*Engine
}

func (w world) NewID() string { return w.newID() }

func (w world) Candidates(role policy.Role) ([]string, error) { return w.store.Candidates(w.ctx, role) }

func (w world) ClosedRound(head *task.Head, number int) (*task.Round, error) {
	rounds, err := w.store.Rounds(w.ctx, head, number)
	if err != nil {
		return nil, err
	}
	if len(rounds) == 0 {
		// Only deleting a task removes its rounds.
		return nil, errNoTask(head.ID)
	}
	return rounds[0], nil
}

func (w world) Lease(head *task.Head, runID string, attempt int) (*task.Lease, error) {
	return w.store.Lease(w.ctx, head, runID, attempt)
}
