package followup

import (
	"context"
	"errors"

	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// One call of Recheck changes up to tasksPerBatch tasks, among the entriesPerBatch that it reads.
const (
	tasksPerBatch   = 25
	entriesPerBatch = 500
)

// StartRecheck does a recheck's first batch in the request that caused it. Most need no more, and are then done when it answers.
func (s *Service) StartRecheck(ctx context.Context, list task.List) {
	if err := s.Recheck(ctx, list); err != nil {
		s.Observer.Deferred(ctx, "recheck the tasks of an agent, a person or a group", err)
	}
}

// Recheck brings a batch of a list's tasks into line with the directory, and records how far it came.
// That write is itself a change on the stream, which calls this again until there are none left.
func (s *Service) Recheck(ctx context.Context, list task.List) error {
	recheck, err := s.Store.Recheck(ctx, list)
	if err != nil || recheck == nil {
		return err
	}
	if list.Kind == task.WithPerson && recheck.After == "" {
		if err := s.Directory.UpdateGroupsOf(ctx, list.Owner); err != nil {
			return err
		}
	}

	done, err := s.recheckBatch(ctx, recheck)
	if err != nil {
		return err
	}
	if err := s.Store.AdvanceRecheck(ctx, *recheck, done); !errors.Is(err, table.ErrConflict) {
		return err
	}
	return s.checkRivalAdvanced(ctx, recheck)
}

func (s *Service) recheckBatch(ctx context.Context, recheck *identity.Recheck) (done bool, err error) {
	// Most tasks never lose a participant, so none pays for an entry under each. A loss is looked for among all that are open.
	lists, size := []task.List{recheck.List}, tasksPerBatch
	if recheck.Loss {
		lists, size = append(lists, task.List{Kind: task.OpenTasks}), entriesPerBatch
	}
	found, more, err := s.Engine.Listed(ctx, recheck.After, size, lists...)
	if err != nil {
		return false, err
	}
	var failures []error
	count := 0
	for _, listed := range found {
		if !recheck.Loss || listed.Concerns(recheck.List) {
			// After a failure no progress can be recorded, so the rest are rechecked now: one bad task must not leave them unchecked.
			if count++; count > tasksPerBatch && len(failures) == 0 || len(failures) == tasksPerBatch {
				return false, errors.Join(failures...)
			}
			if err := s.maintain(ctx, listed.TaskID, task.Recheck{}); err != nil {
				failures = append(failures, err)
			}
		}
		recheck.After = listed.Position
	}
	return !more, errors.Join(failures...)
}

// checkRivalAdvanced explains a conflict: it is harmless if another process advanced the recheck, and otherwise the batch must be retried.
func (s *Service) checkRivalAdvanced(ctx context.Context, mine *identity.Recheck) error {
	stored, err := s.Store.Recheck(ctx, mine.List)
	if err == nil && stored != nil && stored.Version == mine.Version {
		return table.ErrConflict
	}
	return err
}
