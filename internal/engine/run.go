package engine

import (
	"cmp"
	"context"
	"strconv"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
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

// WakeFailed wakes an agent's runs that have failed or wait to be tried again, on one page of tasks. It returns those that it woke.
func (e *Engine) WakeFailed(ctx context.Context, caller *Caller, agentID string, page api.Page) (api.RunList, error) {
	const list = "failed-runs"
	agent := policy.Agent(agentID)
	after, err := paging.DecodeCursor(list, page.Cursor)
	if err := cmp.Or(identity.Editors.Check(caller.Caller, "queue a run"), err); err != nil {
		return api.RunList{}, err
	}
	if err := e.directory.RequireAgent(ctx, agentID); err != nil {
		return api.RunList{}, err
	}
	paused := task.Inbox(agent)
	paused.Section = task.PausedSection
	found, more, err := e.Listed(ctx, after, min(paging.Size(page, paging.ChunkSize), paging.ChunkSize), paused, task.List{Kind: task.NeedAttention})
	if err != nil {
		return api.RunList{}, err
	}
	woken := api.RunList{Runs: []api.Run{}}
	for _, l := range found {
		if len(l.FailedTurns(agent)) == 0 {
			continue
		}
		caller.head.Store(l.Head)
		done, err := e.run(ctx, caller, l.ID, task.WakeFailed{Agent: agent})
		if refusal.NotFound.Is(err) {
			continue
		} else if err != nil {
			return api.RunList{}, err
		}
		for _, member := range done.Before.FailedTurns(agent) {
			if run := done.Runs.Last(member); run != nil && run.Claimable() {
				woken.Runs = append(woken.Runs, view.Run(done.Task, *run))
			}
		}
	}
	if more {
		woken.More = paging.EncodeCursor(list, found[len(found)-1].Position)
	}
	return woken, nil
}

// Inbox lists the caller's open runs on every task.
func (e *Engine) Inbox(ctx context.Context, caller *Caller, page api.Page) (api.RunList, error) {
	if err := identity.Keyholders.Check(caller.Caller, "read an inbox"); err != nil {
		return api.RunList{}, err
	}
	runs, more, err := paging.Fill("inbox", page, func(after string, n int) ([]paging.Row[api.Run], bool, error) {
		found, more, err := e.Listed(ctx, after, n, task.Inbox(caller.Participant()))
		return paging.RowsOf(found, func(l ListedTask) (string, *api.Run) {
			if run := l.Runs.ByID(l.RunID); run != nil && run.Status.Open() {
				return l.Position, new(view.Run(l.Task, *run))
			}
			return l.Position, nil
		}), more, err
	})
	return api.RunList{Runs: runs, More: more}, err
}
