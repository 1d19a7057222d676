package engine

import (
	"context"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// Observer hears of the things that leave no mark on a task.
type Observer interface {
	GuardNotFired(ctx context.Context, report task.NotFired)
	TerminationSuppressed(ctx context.Context, report Suppression)
	// Deferred reports that a follow-up failed, and is left to the stream.
	Deferred(ctx context.Context, what string, err error)
}

// Suppression reports a session that was left alive after its holder lost a capacity.
type Suppression struct {
	TaskID string
	Who    policy.Participant
	Reason task.EndReason
	// Either a capacity was retained, or Err kept that from being known.
	Retained task.Capacity
	Err      error
}
