package followup

import (
	"context"
	"errors"

	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// tasksPerBatch is how many tasks one call of Recheck gets through.
const tasksPerBatch = 25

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

	var failures []error
	count, done := 0, true
	err = engine.Walk(ctx, s.Store, list, recheck.After, func(listed engine.Listed) bool {
		// After a failure no progress can be recorded, so the rest are seen to now: one bad task must not shield them.
		if count++; count > tasksPerBatch && len(failures) == 0 {
			done = false
			return false
		}
		if err := s.maintain(ctx, listed.TaskID, task.Recheck{}); err != nil {
			failures = append(failures, err)
		}
		recheck.After = listed.Position
		return ctx.Err() == nil && len(failures) < tasksPerBatch
	})
	if err := errors.Join(append(failures, err, ctx.Err())...); err != nil {
		return err
	}
	if err := s.Store.AdvanceRecheck(ctx, *recheck, done); !errors.Is(err, table.ErrConflict) {
		return err
	}
	return s.checkRivalAdvanced(ctx, recheck)
}

// checkRivalAdvanced tells a conflict with a rival, which carries the work on, from one with a commit that came to nothing.
func (s *Service) checkRivalAdvanced(ctx context.Context, mine *identity.Recheck) error {
	stored, err := s.Store.Recheck(ctx, mine.List)
	if err == nil && stored != nil && stored.Version == mine.Version {
		return table.ErrConflict
	}
	return err
}
