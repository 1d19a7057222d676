package engine

import (
	"context"
	"strconv"

	"quorate/internal/api"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// Runs lists the runs of a task's current round.
func (e *Engine) Runs(ctx context.Context, caller *Caller, taskID string, page api.Page) (api.RunList, error) {
	t, err := e.view(ctx, caller, taskID)
	if err != nil {
		return api.RunList{}, err
	}
	runs, more, err := fillPage("runs", page, func(position string, _ int) ([]row[api.Run], bool, error) {
		passed, err := parseCount(position)
		var rows []row[api.Run]
		for i := int(passed); i < len(t.Runs); i++ {
			rows = append(rows, row[api.Run]{strconv.Itoa(i + 1), new(t.RunView(t.Runs[i]))})
		}
		return rows, false, err
	})
	return api.RunList{Runs: runs, More: more}, err
}

// Wake queues another run for a participant.
func (e *Engine) Wake(ctx context.Context, caller *Caller, taskID string, party api.Party) (api.Run, error) {
	if err := identity.Editors.Check(caller.Caller, "queue a run"); err != nil {
		return api.Run{}, err
	}
	done, err := decide(ctx, e, caller, taskID, func(c *task.Change) (api.Run, error) {
		p, err := e.participant(ctx, party)
		if err != nil {
			return api.Run{}, err
		}
		return c.WakeAgain(p)
	})
	return done.result, err
}

// Inbox lists the caller's open runs on every task.
func (e *Engine) Inbox(ctx context.Context, caller *Caller, page api.Page) (api.RunList, error) {
	if err := identity.Keyholders.Check(caller.Caller, "read an inbox"); err != nil {
		return api.RunList{}, err
	}
	runs, more, err := fillPage("inbox", page, func(after string, n int) ([]row[api.Run], bool, error) {
		found, more, err := e.listed(ctx, task.Inbox(caller.Participant()), after, n)
		return rowsOf(found, func(l listedTask) (string, *api.Run) {
			if run := l.OpenRun(l.RunID); run != nil {
				return l.Position, new(l.RunView(*run))
			}
			return l.Position, nil
		}), more, err
	})
	return api.RunList{Runs: runs, More: more}, err
}
