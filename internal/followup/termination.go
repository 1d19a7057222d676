package followup

import (
	"context"

	"quorate/internal/base/refusal"
	"quorate/internal/task"
)

// Suppression reports a session that was left alive after its holder lost a capacity.
type Suppression struct {
	TaskID string
	task.Loss
	// Either a capacity was retained, or Err kept that from being known.
	Retained task.Capacity
	Err      error
}

// Terminate ends the sessions in which a journal entry records a loss, unless their holders retain a capacity.
// If that cannot be known it ends nothing, and returns the error so that the entry is delivered again.
func (s *Service) Terminate(ctx context.Context, entry *task.Entry) error {
	if len(entry.Losses) == 0 {
		return nil
	}
	command := &task.Terminate{Entry: entry}
	var done *task.Change
	err := s.awaitHead(ctx, entry)
	if err == nil {
		done, err = s.Engine.Maintain(ctx, entry.TaskID, command)
	}
	for _, loss := range entry.Losses {
		report := Suppression{TaskID: entry.TaskID, Loss: loss}
		if !command.Applied {
			report.Err = err
		} else if err == nil && done.SessionByID(loss.SessionID) != nil {
			report.Retained = done.Capacity(loss.Who)
		}
		if report.Retained != task.NoCapacity || report.Err != nil {
			s.Observer.TerminationSuppressed(ctx, report)
		}
	}
	if refusal.NotFound.Is(err) {
		return nil
	}
	return err
}
