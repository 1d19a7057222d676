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
		if err := e.admit(ctx, lane); err != nil {
			e.observer.Deferred(ctx, "admit a queued task", err)
		}
	}
	if len(change.Entry.Lanes) == 0 || !change.Queued() {
		return
	}
	// The stream may have been first to admit it, so only a fresh read can tell. Without one, the reply is still true of its commit.
	if t, err := e.read(ctx, itself(), change.ID); err == nil && t.Born == change.Born && t.Round == change.Round {
		change.Task = t
	}
}

// admit lets queued tasks into a step while it has room, in order of arrival.
func (e *Engine) admit(ctx context.Context, lane task.Lane) error {
	for range admissionsAtOnce {
		taskID, err := e.store.FirstInQueue(ctx, lane)
		if err != nil || taskID == "" {
			return err
		}
		done, err := decide(ctx, e, itself(), taskID, func(c *task.Change) (full bool, err error) {
			if !c.Queued() || c.Place.Lane != lane {
				return false, nil
			}
			taken, err := e.store.TakenSlots(ctx, lane, c.Place.Limit)
			slot := task.FreeSlot(taken, c.Place.Limit)
			if err != nil || slot == "" {
				return true, err
			}
			return false, c.Admit(slot)
		})
		if !refusal.NotFound.Is(err) && (err != nil || done.result) {
			return err
		}
	}
	return nil
}
