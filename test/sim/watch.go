package sim

import (
	"context"
	"log/slog"

	"quorate/internal/base/refusal"
	"quorate/internal/engine"
	"quorate/internal/storage/store"
	"quorate/internal/task"
)

// watchedStore shows the auditor each head that a request reads, and when it first tries to act.
type watchedStore struct {
	*store.Store
	p *process
}

func (s watchedStore) HeadWith(ctx context.Context, taskID string, also engine.Also) (engine.Found, error) {
	found, err := s.Store.HeadWith(ctx, taskID, also)
	if err == nil {
		s.p.auditor.HeadRead(s.p.request, found.Head)
	}
	return found, err
}

func (s watchedStore) Commit(ctx context.Context, change *task.Change) error {
	s.p.request.Acts()
	return s.Store.Commit(ctx, change)
}

const unreadTask = "session termination skipped: the task could not be read"

// watchedLog counts a process's log records, and audits the errors in them. A stream handler reports a panic nowhere else.
type watchedLog struct {
	slog.Handler
	p *process
}

func (watchedLog) Enabled(context.Context, slog.Level) bool { return true }

func (l watchedLog) Handle(_ context.Context, record slog.Record) error {
	l.p.trace.count(record.Message)
	for attr := range record.Attrs {
		// A termination that finds its task deleted is meant to be logged as a failed read.
		if err, isError := attr.Value.Any().(error); isError && (record.Message != unreadTask || !refusal.NotFound.Is(err)) {
			l.p.failed(err)
		}
	}
	return nil
}
