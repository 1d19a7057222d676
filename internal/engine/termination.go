package engine

import (
	"context"
	"errors"

	"quorate/internal/base/refusal"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// Terminate ends the session in which a journal entry records a loss, unless its holder retains a capacity.
// If that cannot be known it ends nothing, and returns the error so that the entry is delivered again.
func (e *Engine) Terminate(ctx context.Context, entry *task.Entry) error {
	if entry.Loss == nil {
		return nil
	}
	asked := false
	done, err := decide(ctx, e, itself(), entry.TaskID, func(c *task.Change) (task.Capacity, error) {
		asked = true
		return c.Terminate(entry), nil
	})
	report := Suppression{TaskID: entry.TaskID, Who: entry.Loss.Who, Reason: entry.Loss.Reason, Retained: done.result}
	if !asked {
		report.Err = err
	}
	if report.Retained != task.NoCapacity || report.Err != nil {
		e.observer.TerminationSuppressed(ctx, report)
	}
	if refusal.NotFound.Is(err) {
		return nil
	}
	return err
}

// tasksPerBatch is how many tasks one call of EndAgentSessions gets through.
const tasksPerBatch = 25

// EndAgentSessions ends a batch of a deleted agent's sessions, and records how far it came.
// That write is itself a change on the stream, which calls this again until there are none left.
func (e *Engine) EndAgentSessions(ctx context.Context, agentID string) error {
	agents, err := e.store.Agents(ctx, agentID)
	agent := agents[agentID]
	if err != nil || agent == nil || !agent.Ending {
		return err
	}

	var failures []error
	count := 0
	agent.Ending = false
	err = e.walk(ctx, task.List{Kind: task.WithAgent, Owner: agentID}, agent.EndedUpTo, func(listed Listed) bool {
		// After a failure no progress can be recorded, so the rest are seen to now: one bad task must not shield them.
		if count++; count > tasksPerBatch && len(failures) == 0 {
			agent.Ending = true
			return false
		}
		if err := e.forgetAgent(ctx, listed.TaskID, agentID); err != nil {
			failures = append(failures, err)
		}
		agent.EndedUpTo = listed.Position
		return ctx.Err() == nil && len(failures) < tasksPerBatch
	})
	if err := errors.Join(append(failures, err, ctx.Err())...); err != nil {
		return err
	}

	agent.Version++
	if err := e.store.PutAgent(ctx, agent); !errors.Is(err, table.ErrConflict) {
		return err
	}
	// The conflict may be with a rival doing this same work, or with nothing that will carry it on.
	return e.endedByRival(ctx, agent)
}

func (e *Engine) endedByRival(ctx context.Context, mine *Agent) error {
	agents, err := e.store.Agents(ctx, mine.ID)
	if err == nil && agents[mine.ID].Version < mine.Version {
		return table.ErrConflict
	}
	return err
}

// forgetDeleted catches the agents that joined a task just as they were deleted.
func (e *Engine) forgetDeleted(ctx context.Context, entry *task.Entry) error {
	agents, err := e.store.Agents(ctx, entry.Joined...)
	errs := []error{err}
	for _, id := range entry.Joined {
		if agent := agents[id]; agent != nil && (agent.Deleted || agent.Successor && entry.At < agent.CreatedAt) {
			errs = append(errs, e.forgetAgent(ctx, entry.TaskID, id))
		}
	}
	return errors.Join(errs...)
}

// forgetAgent reads the agent after the head, so that a slow caller cannot take a new holder of the id for the deleted one.
func (e *Engine) forgetAgent(ctx context.Context, taskID, agentID string) error {
	return e.maintain(ctx, taskID, func(c *task.Change) error {
		agents, err := e.store.Agents(ctx, agentID)
		if err != nil {
			return err
		}
		if agent := agents[agentID]; agent.Deleted {
			c.ForgetAgent(agent.ID)
		} else {
			c.ForgetPredecessor(agent.ID, agent.CreatedAt)
		}
		return nil
	})
}
