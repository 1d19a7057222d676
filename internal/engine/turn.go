package engine

import (
	"cmp"
	"context"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// ClaimRun takes one of an agent's queued runs under a lease. It returns nil if there is none.
// The transport fills in where its MCP endpoint is.
func (e *Engine) ClaimRun(ctx context.Context, caller *Caller, in api.RunClaim) (*api.Turn, error) {
	if err := identity.Workers.Check(caller.Caller, "claim a run"); err != nil {
		return nil, err
	}
	seconds := cmp.Or(in.LeaseSeconds, api.DefaultLeaseSeconds)
	if seconds < 1 || seconds > api.MaxLeaseSeconds {
		return nil, refusal.Invalid.Errorf("lease_seconds must be from 1 to the limit of %d; renew a lease with heartbeats", api.MaxLeaseSeconds)
	}
	if in.TaskID != "" {
		return e.claimFrom(ctx, caller, in.TaskID, seconds)
	}
	return e.claimFromInbox(ctx, caller, seconds)
}

// claimFromInbox tries the oldest runs first. If rival workers have those, it looks further,
// and starts at a random place so that the rivals stop meeting.
func (e *Engine) claimFromInbox(ctx context.Context, caller *Caller, seconds int) (*api.Turn, error) {
	inbox := task.Inbox(caller.Participant())
	inbox.Group = string(api.Queued)
	after, n := "", 4
	for chunk := range maxChunks {
		found, more, err := e.listed(ctx, inbox, after, n)
		if err != nil {
			return nil, err
		}
		start := 0
		if chunk > 0 {
			start = int(e.env.Random() % uint64(n))
		}
		for i := range found {
			l := found[(start+i)%len(found)]
			if run := l.OpenRun(l.RunID); run == nil || run.Status != api.Queued {
				continue
			}
			caller.seen.Store(l.Head)
			turn, err := e.claimFrom(ctx, caller, l.ID, seconds)
			if turn != nil || err != nil && !refusal.NotFound.Is(err) && !refusal.Forbidden.Is(err) {
				return turn, err
			}
		}
		if !more {
			break
		}
		after, n = found[len(found)-1].Position, min(4*n, chunkSize)
	}
	return nil, nil
}

func (e *Engine) claimFrom(ctx context.Context, caller *Caller, taskID string, seconds int) (*api.Turn, error) {
	done, err := decide(ctx, e, caller, taskID, func(c *task.Change) (*identity.Grant, error) { return c.ClaimRun(seconds) })
	if err != nil || done.result == nil {
		return nil, err
	}
	run := done.RunView(*done.OpenRun(done.result.RunID))
	briefing, err := e.brief(ctx, done.Task)
	if err != nil {
		return nil, err
	}
	token, err := e.secrets.Sign(ctx, caller.Subject, *done.result, e.env.Now())
	if err != nil {
		return nil, err
	}
	view := done.View(briefing.texts, e.now())
	return &api.Turn{
		Run: run, Task: view, Prompt: done.Prompt(run.Role, briefing.texts, briefing.feedback),
		Handoff: view.Handoff, Feedback: briefing.feedback, Token: token, LeaseSeconds: seconds,
	}, nil
}

// Heartbeat renews the caller's lease, and says whether its run is still wanted.
func (e *Engine) Heartbeat(ctx context.Context, caller *Caller, taskID string) (run api.Run, err error) {
	if err := identity.TurnTakers.Check(caller.Caller, "send a heartbeat"); err != nil {
		return api.Run{}, err
	}
	err = e.retry(ctx, func() error {
		t, err := e.read(ctx, caller, taskID)
		if err != nil {
			return err
		}
		if run, err = t.TurnView(caller.Grant, world{ctx, e}); err != nil || run.Status != api.Held {
			return err
		}
		lease, err := e.store.Lease(ctx, t.Head, run.ID, run.Attempt)
		if err != nil || lease == nil {
			return cmp.Or(err, task.ErrLeaseLost)
		}
		return e.store.RenewLease(ctx, t.Head, lease.Renewed(e.now()))
	})
	return run, err
}

// EndTurn completes the caller's run, which may move the task.
func (e *Engine) EndTurn(ctx context.Context, caller *Caller, taskID string, in api.TurnEnd) (api.Task, error) {
	return e.update(ctx, caller, identity.TurnTakers, "complete a turn", taskID, func(c *task.Change) error { return c.EndTurn(in) })
}
