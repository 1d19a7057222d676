package followup

import (
	"context"
	"slices"

	"quorate/internal/storage/retry"
	"quorate/internal/task"
)

// relist brings the lists up to date with a journal entry.
func (s *Service) relist(ctx context.Context, entry *task.Entry) error {
	if !entry.RelistAll {
		return s.correct(ctx, entry.TaskID, entry.Version, entry.Relisted, false)
	}
	old, err := s.Store.Format1Listings(ctx, entry.TaskID)
	if err == nil {
		err = s.correct(ctx, entry.TaskID, entry.Version, slices.Concat(entry.Relisted, old), true)
	}
	if err != nil || len(old) == 0 {
		return err
	}
	return s.Store.ForgetFormat1Listings(ctx, entry.TaskID)
}

// Relist writes every entry that a task should have, and removes those of the suspects that it should not.
func (s *Service) Relist(ctx context.Context, taskID string, suspects ...task.Listing) error {
	return s.correct(ctx, taskID, 0, suspects, true)
}

// correct makes some entries, or all, agree with a task's head of at least a version.
//
// Its writes have no condition, so a slower rival can undo them. But whoever writes an entry reads the head again afterwards,
// and writes again if that has changed what the entry should be. So the last to write any entry leaves it right.
func (s *Service) correct(ctx context.Context, taskID string, version int64, entries []task.Listing, all bool) error {
	withTitle := all || slices.ContainsFunc(entries, func(l task.Listing) bool { return l.List.Kind == task.WithWord })
	return retry.Do(ctx, s.Directory.Environment, func() error {
		written := make(map[task.Listing]bool, len(entries))
		for seen := int64(-1); ; {
			t, err := s.loadAtLeast(ctx, taskID, version)
			if err != nil || t.Version == seen {
				return err
			}
			wanted, err := s.wanted(ctx, t, withTitle)
			if err != nil {
				return err
			}
			if seen = t.Version; all {
				entries = append(task.Without(entries, wanted), wanted...)
			}
			add, remove := outdated(entries, wanted, written)
			if len(add)+len(remove) == 0 {
				return nil
			}
			if err := s.Store.Relist(ctx, taskID, add, remove); err != nil {
				return err
			}
		}
	})
}

func (s *Service) wanted(ctx context.Context, t task.Task, withTitle bool) ([]task.Listing, error) {
	if !withTitle || !t.Exists() {
		return t.Listings(), nil
	}
	title, err := s.Engine.Title(ctx, t.Head)
	return append(t.Listings(), t.TitleListings(title)...), err
}

// outdated returns the entries that have not been written as they are wanted, and notes that they now will be.
func outdated(entries, wanted []task.Listing, written map[task.Listing]bool) (add, remove []task.Listing) {
	isWanted := make(map[task.Listing]bool, len(wanted))
	for _, listing := range wanted {
		isWanted[listing] = true
	}
	for _, listing := range entries {
		switch present, known := written[listing]; {
		case known && present == isWanted[listing]:
		case isWanted[listing]:
			add = append(add, listing)
		default:
			remove = append(remove, listing)
		}
		written[listing] = isWanted[listing]
	}
	return add, remove
}
