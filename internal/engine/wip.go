package engine

import (
	"context"

	"quorate/internal/base/refusal"
	"quorate/internal/task"
)

// admissionsAtOnce bounds one call's work. Each admission's own stream record asks for the next.
const admissionsAtOnce = 3

// admitAtOnce spares a task the stream's delay when its step has room, so that the reply can say so.
func (e *Engine) admitAtOnce(ctx context.Context, change *task.Change) {
	for _, lane := range change.Entry.Lanes {
		if err := e.Admit(ctx, lane); err != nil {
			e.observer.Deferred(ctx, "admit a queued task", err)
		}
	}
	if len(change.Entry.Lanes) == 0 || !change.Queued() {
		return
	}
	// The stream may have been first to admit it, so only a fresh read can tell. Without one, the reply is still true of its commit.
	if t, err := e.Load(ctx, change.ID); err == nil && t.FirstVersion == change.FirstVersion && t.Round == change.Round {
		change.Task = t
	}
}

// Admit lets queued tasks into a step while it has room, in order of arrival.
func (e *Engine) Admit(ctx context.Context, lane task.Lane) error {
	for range admissionsAtOnce {
		taskID, err := e.store.FirstInQueue(ctx, lane)
		if err != nil || taskID == "" {
			return err
		}
		done, err := e.Maintain(ctx, taskID, task.Admit{Lane: lane})
		if refusal.NotFound.Is(err) {
			continue
		}
		if err != nil || done.Queued() && done.Place.Lane == lane {
			return err
		}
	}
	return nil
}
