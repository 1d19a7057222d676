package followup

import (
	"context"
	"errors"

	"quorate/internal/task"
)

// Dispatch does whatever some of one task's journal entries leave to be done across tasks.
func (s *Service) Dispatch(ctx context.Context, entries ...*task.Entry) error {
	var err error
	entry := merge(entries)
	// Either of these waits for the head to show the entries, so the rest can trust what it reads.
	if len(entry.Relisted) > 0 || entry.RelistAll {
		err = s.relist(ctx, entry)
	} else if entry.Unsettled || entry.Joined || len(entry.Lanes) > 0 {
		err = s.awaitHead(ctx, entry)
	}
	errs := []error{err}
	if entry.Unsettled {
		errs = append(errs, s.maintain(ctx, entry.TaskID, task.Sweep{}))
	}
	for _, lane := range entry.Lanes {
		errs = append(errs, s.Engine.Admit(ctx, lane))
	}
	if err != nil {
		return errors.Join(errs...)
	}
	// The task is listed first, and checks on those who joined it second. A change to the directory is
	// committed first, and reads the lists second. So however the two interleave, at least one of them sees the other.
	if entry.Joined {
		errs = append(errs, s.maintain(ctx, entry.TaskID, task.Recheck{}))
	}
	for _, each := range entries {
		if s.Listed != nil {
			errs = append(errs, s.Listed(ctx, each))
		}
		if each.Deleted || each.RelistAll || each.Event(task.TaskEnded) != nil {
			if err := s.recordEnds(ctx, each); err != nil {
				return errors.Join(append(errs, err)...)
			}
		}
		if each.Deleted {
			errs = append(errs, s.Store.Purge(ctx, each.TaskID, each.FirstVersion))
		}
	}
	return errors.Join(errs...)
}

// merge returns an entry that asks for all that the entries ask for. That is done from the task's present head, so once is enough.
func merge(entries []*task.Entry) *task.Entry {
	merged := &task.Entry{TaskID: entries[0].TaskID}
	for _, entry := range entries {
		merged.Version = max(merged.Version, entry.Version)
		merged.Lanes = append(merged.Lanes, task.Without(entry.Lanes, merged.Lanes)...)
		merged.Relisted = append(merged.Relisted, entry.Relisted...)
		merged.RelistAll = merged.RelistAll || entry.RelistAll
		merged.Unsettled = merged.Unsettled || entry.Unsettled
		merged.Joined = merged.Joined || entry.Joined
	}
	return merged
}
