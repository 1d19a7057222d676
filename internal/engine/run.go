package engine

import (
	"cmp"
	"context"
	"strconv"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// Runs lists the runs of a task's current round.
func (e *Engine) Runs(ctx context.Context, caller *Caller, taskID string, page api.Page) (api.RunList, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.RunList{}, err
	}
	runs, more, err := paging.Fill("runs", page, func(position string, _ int) ([]paging.Row[api.Run], bool, error) {
		passed, err := paging.ParseCount(position)
		var rows []paging.Row[api.Run]
		for i := int(passed); i < len(t.Runs); i++ {
			rows = append(rows, paging.Row[api.Run]{Position: strconv.Itoa(i + 1), Item: new(view.Run(t, t.Runs[i]))})
		}
		return rows, false, err
	})
	return api.RunList{Runs: runs, More: more}, err
}

// Wake queues another run for a participant.
func (e *Engine) Wake(ctx context.Context, caller *Caller, taskID string, in api.WakeRequest) (api.Run, error) {
	who, err := in.Participant()
	if err := cmp.Or(identity.Editors.Check(caller.Caller, "queue a run"), err); err != nil {
		return api.Run{}, err
	}
	done, err := e.run(ctx, caller, taskID, task.Wake{Who: who, Reason: in.Reason})
	if err != nil {
		return api.Run{}, err
	}
	return view.RunInRound(taskID, done.Woken), nil
}

// Inbox lists the caller's open runs on every task.
func (e *Engine) Inbox(ctx context.Context, caller *Caller, page api.Page) (api.RunList, error) {
	if err := identity.Keyholders.Check(caller.Caller, "read an inbox"); err != nil {
		return api.RunList{}, err
	}
	runs, more, err := paging.Fill("inbox", page, func(after string, n int) ([]paging.Row[api.Run], bool, error) {
		found, more, err := e.listed(ctx, after, n, task.Inbox(caller.Participant()))
		return paging.RowsOf(found, func(l listedTask) (string, *api.Run) {
			if run := l.Runs.ByID(l.RunID); run != nil && run.Status.Open() {
				return l.Position, new(view.Run(l.Task, *run))
			}
			return l.Position, nil
		}), more, err
	})
	return api.RunList{Runs: runs, More: more}, err
}
