package engine

import (
	"context"

	"quorate/internal/task"
)

// LeaseID names the lease of one attempt at a run.
type LeaseID struct {
	TaskID, RunID string
	Attempt       int
}

// Batch is some tasks' heads and leases, read ahead in two calls. Each stands in for one read, so a command
// that changes nothing costs no call of its own. A stale head only makes its commit fail and be retried. A Batch is for one goroutine.
type Batch struct {
	engine *Engine
	heads  map[string]*task.Head
	leases map[LeaseID]*task.Lease
}

// ReadBatch reads ahead for the tasks of a list. The Batch works even after an error, so that one bad record holds up no other task.
func (e *Engine) ReadBatch(ctx context.Context, entries []Listed) (Batch, error) {
	batch := Batch{engine: e, heads: make(map[string]*task.Head, len(entries))}
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.TaskID
	}
	heads, err := e.store.Heads(ctx, ids)
	if err != nil {
		return batch, err
	}
	for _, head := range heads {
		batch.heads[head.ID] = head
	}
	batch.leases, err = e.store.Leases(ctx, heads)
	return batch, err
}

// Maintain gives a command on Quorate's own behalf.
func (b Batch) Maintain(ctx context.Context, taskID string, command task.Command) (*task.Change, error) {
	caller := systemCaller()
	caller.leases = b.leases
	caller.head.Store(b.heads[taskID])
	delete(b.heads, taskID)
	return b.engine.run(ctx, caller, taskID, command)
}
