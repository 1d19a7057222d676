package followup

import (
	"context"

	"quorate/internal/audit"
	"quorate/internal/storage/retry"
	"quorate/internal/task"
)

// recordEnds puts in the audit log each time that a task has ended, up to a journal entry.
// It comes before a deleted task's journal is purged, so no end is lost with its task.
func (s *Service) recordEnds(ctx context.Context, last *task.Entry) (err error) {
	head := &task.Head{ID: last.TaskID, FirstVersion: last.FirstVersion, Version: last.Version}
	head.TitleVersion = head.FirstVersion
	var upgraded task.Task
	if last.RelistAll {
		if upgraded, err = s.Engine.Load(ctx, last.TaskID); err != nil {
			return err
		}
		// In format 1 an edit does not say what the title became.
		head.TitleVersion = max(upgraded.TitleVersion, head.FirstVersion)
	}
	title, err := s.Engine.Title(ctx, head)
	if err != nil {
		return err
	}
	ends := audit.Ends{Title: title}
	err = s.Engine.ReadJournal(ctx, head, func(entry *task.Entry) {
		if last.RelistAll && entry.Format1 {
			upgraded.UpgradeEntry(entry)
		}
		// Format 1 has no line for an end, so the upgraded head says when it came.
		if ends.Read(entry); last.RelistAll && entry.Format1 && upgraded.End.At == entry.At {
			ends.End(entry, new(upgraded.EndEvent()))
		}
	})
	for _, entry := range ends.Entries {
		if err == nil {
			err = retry.Do(ctx, s.Directory.Environment, func() error { return s.Store.AddAuditEntry(ctx, entry) })
		}
	}
	return err
}

// RecordEnds puts in the audit log any end of a task that it lacks.
func (s *Service) RecordEnds(ctx context.Context, head *task.Head) error {
	return s.recordEnds(ctx, &task.Entry{TaskID: head.ID, FirstVersion: head.FirstVersion, Version: head.Version, RelistAll: true})
}
