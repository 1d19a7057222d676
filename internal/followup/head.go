package followup

import (
	"context"
	"fmt"

	"quorate/internal/storage/retry"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// loadAtLeast reads a task, and gives a conflict if its head has yet to reach a version.
// The stream can show one item of a commit before a read shows another.
func (s *Service) loadAtLeast(ctx context.Context, taskID string, version int64) (task.Task, error) {
	t, err := s.Engine.Load(ctx, taskID)
	if err == nil && t.Version < version {
		err = fmt.Errorf("task %q reads as version %d, behind its record's %d: %w", taskID, t.Version, version, table.ErrConflict)
	}
	return t, err
}

// awaitHead returns once a task's head is as new as a journal entry.
func (s *Service) awaitHead(ctx context.Context, entry *task.Entry) error {
	return retry.Do(ctx, s.Directory.Environment, func() error {
		_, err := s.loadAtLeast(ctx, entry.TaskID, entry.Version)
		return err
	})
}
