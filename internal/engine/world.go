package engine

import (
	"context"

	"quorate/internal/base/environment"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// world answers a rule's questions from the store, on behalf of one request.
type world struct {
	ctx context.Context
	*Engine
	caller *Caller
}

func (w world) NewID() string { return environment.NewID(w.env) }

func (w world) Candidates(role policy.Role) ([]string, error) { return w.store.Candidates(w.ctx, role) }

func (w world) Roster(participants []policy.Participant, groups []string) (task.Roster, error) {
	if len(groups) > 0 {
		w.usesGroups.Store(true)
	}
	return w.directory.Roster(w.ctx, participants, groups, w.caller.groups.Load())
}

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

func (w world) Texts(head *task.Head, versions task.TextVersions) (task.Texts, error) {
	return w.texts(w.ctx, &task.Head{ID: head.ID, FirstVersion: head.FirstVersion, TextVersions: versions})
}

func (w world) Lease(head *task.Head, runID string, attempt int) (*task.Lease, error) {
	id := LeaseID{head.ID, runID, attempt}
	if known := w.caller.leases[id]; known != nil {
		delete(w.caller.leases, id)
		return known, nil
	}
	return w.store.Lease(w.ctx, head, runID, attempt)
}

func (w world) TakenSlots(lane task.Lane, limit int) ([]string, error) {
	return w.store.TakenSlots(w.ctx, lane, limit)
}
