package followup

import (
	"context"
	"errors"

	"quorate/internal/task"
)

// Dispatch does whatever a journal entry leaves to be done across tasks.
func (s *Service) Dispatch(ctx context.Context, entry *task.Entry) error {
	var errs []error
	if entry.Unsettled {
		errs = append(errs, s.maintain(ctx, entry.TaskID, task.Sweep{}))
	}
	for _, lane := range entry.Lanes {
		errs = append(errs, s.Engine.Admit(ctx, lane))
	}
	var err error
	if len(entry.Relisted) > 0 || entry.RelistAll {
		err = s.relist(ctx, entry)
	}
	// The task is listed first, and checks on those who joined it second. A change to the directory is
	// committed first, and reads the lists second. So however the two interleave, at least one of them sees the other.
	if err == nil && entry.Joined {
		err = s.maintain(ctx, entry.TaskID, task.Recheck{})
	}
	errs = append(errs, err)
	if s.Listed != nil {
		s.Listed(entry)
	}
	if entry.Deleted {
		errs = append(errs, s.Store.Purge(ctx, entry.TaskID, entry.FirstVersion))
	}
	return errors.Join(errs...)
}
