package engine

import (
	"context"
	"errors"
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// Dispatch does whatever a journal entry leaves to be done across tasks.
// Each part works from fresh reads, so an entry may come twice, late or out of order.
func (e *Engine) Dispatch(ctx context.Context, entry *task.Entry) error {
	var errs []error
	if entry.Unsettled {
		errs = append(errs, e.maintain(ctx, entry.TaskID, (*task.Change).Resettle))
	}
	for _, lane := range entry.Lanes {
		errs = append(errs, e.admit(ctx, lane))
	}
	if entry.Relisted {
		errs = append(errs, e.relist(ctx, entry))
	}
	if entry.Deleted {
		errs = append(errs, e.store.Purge(ctx, entry.TaskID, entry.Born))
	}
	return errors.Join(errs...)
}

// maintain runs a rule on Quorate's own behalf. A task that has gone needs nothing.
func (e *Engine) maintain(ctx context.Context, taskID string, rule func(*task.Change) error) error {
	if _, err := e.change(ctx, itself(), taskID, rule); !refusal.NotFound.Is(err) {
		return err
	}
	return nil
}

// relist lists the task under its new agents first, and checks on them second. Deleting an agent marks it
// first, and reads that list second. So however the two interleave, at least one of them sees the other.
func (e *Engine) relist(ctx context.Context, entry *task.Entry) error {
	for done := false; !done; {
		err := e.retry(ctx, func() (err error) {
			done, err = e.project(ctx, entry)
			return err
		})
		if err != nil {
			return err
		}
	}
	return e.forgetDeleted(ctx, entry)
}

// project brings the lists up to date with the head, by as much as one commit can hold.
func (e *Engine) project(ctx context.Context, entry *task.Entry) (done bool, err error) {
	// The projection is read before the head. A writer with an older head therefore loses its commit.
	current, err := e.store.Projection(ctx, entry.TaskID)
	if err != nil || current.ListedAt >= entry.Version {
		return true, err
	}
	head, err := e.store.Head(ctx, entry.TaskID)
	if err != nil {
		return false, err
	}
	t, err := e.withWorkflow(ctx, head)
	if err != nil {
		return false, err
	}

	wanted := t.Listings()
	remove, add := without(current.Listings, wanted), without(wanted, current.Listings)
	next := Projection{Version: current.Version + 1, ListedAt: head.ListedAt}
	const room = table.MaxWrites - 1
	if done = len(remove)+len(add) <= room; !done {
		remove = remove[:min(len(remove), room)]
		add = add[:room-len(remove)]
		next.ListedAt = current.ListedAt
	}
	next.Listings = append(without(current.Listings, remove), add...)
	return done, e.store.Project(ctx, entry.TaskID, next, add, remove)
}

func without(listings, others []task.Listing) []task.Listing {
	excluded := make(map[task.Listing]bool, len(others))
	for _, listing := range others {
		excluded[listing] = true
	}
	return slices.DeleteFunc(slices.Clone(listings), func(listing task.Listing) bool { return excluded[listing] })
}
