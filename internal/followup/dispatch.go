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
	if entry.Relisted {
		// The task is listed under those who joined it first, and checks on them second. A change to the directory is
		// committed first, and reads those lists second. So however the two interleave, at least one of them sees the other.
		err := s.relist(ctx, entry)
		if err == nil && entry.Joined {
			err = s.maintain(ctx, entry.TaskID, task.Recheck{})
		}
		errs = append(errs, err)
	}
	if s.Listed != nil {
		s.Listed(entry)
	}
	if entry.Deleted {
		errs = append(errs, s.Store.Purge(ctx, entry.TaskID, entry.FirstVersion))
	}
	return errors.Join(errs...)
}
