package followup

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"quorate/internal/identity"
	"quorate/internal/storage/retry"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// reindexesAtOnce is high, so that on SQLite many writes share a sync.
const reindexesAtOnce = 64

// Surveyed is a journal entry, a list's entry or a recheck, and otherwise a head.
type Surveyed struct {
	TaskID  string
	Entry   *task.Entry
	Listing *table.Key
	Recheck *identity.Recheck
	// Err says why the item cannot be read.
	Err error
}

func (s Surveyed) isHead() bool { return s == Surveyed{TaskID: s.TaskID} }

// ReindexObserver follows a reindex. It is called from several goroutines.
type ReindexObserver interface {
	TaskReindexed()
	ListingRemoved()
	// JournalGap reports versions of a task, from first to last, whose entries are lost.
	JournalGap(taskID string, first, last int64)
	// Failed reports what was left undone. The reindex goes on.
	Failed(err error)
}

// Reindex does all that the stream's readers would for every commit there has been, but tells no receiver.
// It first carries out a change of the number of shards, if one has begun. It is safe beside running servers, and safe to repeat.
func (s *Service) Reindex(ctx context.Context, observer ReindexObserver) error {
	if err := s.Upgrade(ctx); err != nil {
		return err
	}
	if _, err := s.finishReshard(ctx); err != nil {
		return err
	}
	var rechecks []task.List
	var group errgroup.Group
	group.SetLimit(reindexesAtOnce)
	err := s.Store.Survey(ctx, func(found Surveyed) error {
		switch {
		case found.Err != nil:
			observer.Failed(found.Err)
		case found.Recheck != nil:
			rechecks = append(rechecks, found.Recheck.List)
		default:
			group.Go(func() error {
				if err := recoverPanic(func() error { return s.reindex(ctx, found, observer) }); err != nil && ctx.Err() == nil {
					observer.Failed(fmt.Errorf("task %q: %w", found.TaskID, err))
				}
				return nil
			})
		}
		return ctx.Err()
	})
	_ = group.Wait() // The observer has had the failures.
	// Rechecks read the lists, so they come last.
	for _, list := range rechecks {
		if err == nil {
			err = s.finishRecheck(ctx, list)
		}
	}
	return errors.Join(err, ctx.Err())
}

func (s *Service) reindex(ctx context.Context, found Surveyed, observer ReindexObserver) error {
	switch {
	case found.Listing != nil:
		return s.removeIfStray(ctx, found.TaskID, *found.Listing, observer)
	case found.isHead():
		return s.reindexTask(ctx, found.TaskID, observer)
	case found.Entry.Deleted:
		return s.Dispatch(ctx, found.Entry)
	default:
		return s.Terminate(ctx, found.Entry)
	}
}

func (s *Service) reindexTask(ctx context.Context, taskID string, observer ReindexObserver) error {
	t, err := s.Engine.Load(ctx, taskID)
	if err != nil || !t.Exists() {
		return err
	}
	pending := &task.Entry{TaskID: taskID, Unsettled: t.Unsettled, Joined: true}
	if t.Queued() {
		pending.Lanes = []task.Lane{t.Place.Lane}
	}
	err = errors.Join(s.Relist(ctx, taskID), s.Dispatch(ctx, pending), s.RecordEnds(ctx, t.Head), s.reportGaps(ctx, t.Head, observer))
	if err == nil {
		observer.TaskReindexed()
	}
	return err
}

func (s *Service) reportGaps(ctx context.Context, head *task.Head, observer ReindexObserver) error {
	next := head.FirstVersion
	reach := func(version int64) {
		if version > next {
			observer.JournalGap(head.ID, next, version-1)
		}
		next = version + 1
	}
	err := s.Engine.ReadJournal(ctx, head, func(entry *task.Entry) { reach(entry.Version) })
	if err == nil {
		reach(head.Version + 1)
	}
	return err
}

func (s *Service) removeIfStray(ctx context.Context, taskID string, entry table.Key, observer ReindexObserver) error {
	var removed, unsure bool
	err := retry.Do(ctx, s.Directory.Environment, func() (err error) {
		if removed, unsure, err = s.Store.RemoveIfMisplaced(ctx, entry, taskID); err != nil || removed {
			return err
		}
		removed, err = s.removeUnlessWanted(ctx, taskID, entry)
		// A commit may have come to want it since the head was read.
		unsure = removed
		return err
	})
	if err != nil || !removed {
		return err
	}
	if observer.ListingRemoved(); unsure {
		return s.Relist(ctx, taskID)
	}
	return nil
}

func (s *Service) removeUnlessWanted(ctx context.Context, taskID string, entry table.Key) (removed bool, err error) {
	t, err := s.Engine.Load(ctx, taskID)
	if err != nil {
		return false, err
	}
	wanted, err := s.wanted(ctx, t, true)
	if err != nil {
		return false, err
	}
	return s.Store.RemoveUnlessWanted(ctx, entry, taskID, wanted)
}

func (s *Service) finishRecheck(ctx context.Context, list task.List) error {
	for {
		if recheck, err := s.Store.Recheck(ctx, list); err != nil || recheck == nil {
			return err
		}
		if err := retry.Do(ctx, s.Directory.Environment, func() error { return s.Recheck(ctx, list) }); err != nil {
			return err
		}
	}
}
