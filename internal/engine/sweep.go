package engine

import (
	"context"
	"errors"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// Sweep expires leases and marks overdue rounds. It reads only the tasks whose time has come.
func (e *Engine) Sweep(ctx context.Context) error {
	var errs []error
	now := e.now()
	err := e.walk(ctx, task.List{Kind: task.Due}, "", func(listed Listed) bool {
		if listed.Rank > now {
			return false
		}
		errs = append(errs, e.maintain(ctx, listed.TaskID, (*task.Change).Sweep))
		return ctx.Err() == nil
	})
	return errors.Join(append(errs, err)...)
}

// Census counts the tasks that need a person.
type Census struct {
	Stuck, NeedAttention int
}

// TakeCensus counts the entries of two lists, and reads no task.
func (e *Engine) TakeCensus(ctx context.Context) (Census, error) {
	var census Census
	count := func(n *int, list task.List) error {
		return e.walk(ctx, list, "", func(Listed) bool { *n++; return true })
	}
	err := errors.Join(
		count(&census.Stuck, task.List{Kind: task.InState, Owner: string(policy.Stuck)}),
		count(&census.NeedAttention, task.List{Kind: task.NeedAttention}),
	)
	return census, err
}
