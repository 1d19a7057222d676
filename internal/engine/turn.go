package engine

import (
	"cmp"
	"context"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/storage/retry"
	"quorate/internal/task"
)

// ClaimRun takes one of an agent's queued runs under a lease. It returns nil if there is none.
// The transport fills in where its MCP endpoint is.
func (e *Engine) ClaimRun(ctx context.Context, caller *Caller, in api.RunClaim) (*api.Turn, error) {
	return e.ClaimRunAfter(ctx, caller, in, "")
}

// ClaimRunAfter is ClaimRun after news that a task has queued a run. It tries that task first, since the inbox may not show it yet.
func (e *Engine) ClaimRunAfter(ctx context.Context, caller *Caller, in api.RunClaim, changedTaskID string) (*api.Turn, error) {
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
	if changedTaskID != "" {
		if turn, err := e.tryToClaim(ctx, caller, changedTaskID, seconds); turn != nil || err != nil {
			return turn, err
		}
	}
	return e.claimFromInbox(ctx, caller, seconds)
}

// claimFromInbox tries the oldest runs first. If rival workers have those, it looks further,
// and starts at a random place so that the rivals stop meeting.
func (e *Engine) claimFromInbox(ctx context.Context, caller *Caller, seconds int) (*api.Turn, error) {
	inbox := task.Inbox(caller.Participant())
	inbox.Section = string(task.Queued)
	after, n := "", 4
	for chunk := range paging.MaxChunks {
		found, more, err := e.Listed(ctx, after, n, inbox)
		if err != nil {
			return nil, err
		}
		start := 0
		if chunk > 0 {
			start = int(e.env.Random() % uint64(n))
		}
		for i := range found {
			l := found[(start+i)%len(found)]
			if run := l.Runs.ByID(l.RunID); run == nil || !run.Claimable() {
				continue
			}
			caller.head.Store(l.Head)
			if turn, err := e.tryToClaim(ctx, caller, l.ID, seconds); turn != nil || err != nil {
				return turn, err
			}
		}
		if !more {
			break
		}
		after, n = found[len(found)-1].Position, min(4*n, paging.ChunkSize)
	}
	return nil, nil
}

// tryToClaim is claimFrom for a task that the caller did not name, and that may have gone, or have dropped the caller.
func (e *Engine) tryToClaim(ctx context.Context, caller *Caller, taskID string, seconds int) (*api.Turn, error) {
	turn, err := e.claimFrom(ctx, caller, taskID, seconds)
	if refusal.NotFound.Is(err) || refusal.Forbidden.Is(err) {
		return nil, nil
	}
	return turn, err
}

func (e *Engine) claimFrom(ctx context.Context, caller *Caller, taskID string, seconds int) (*api.Turn, error) {
	done, err := e.run(ctx, caller, taskID, task.ClaimRun{LeaseSeconds: seconds})
	if err != nil || done.ClaimedRun() == nil {
		return nil, err
	}
	run := done.ClaimedRun()
	briefing, err := e.brief(ctx, caller, done.Task)
	if err != nil {
		return nil, err
	}
	token, err := e.sign(ctx, caller, caller.Subject, identity.Grant{
		TaskID: taskID, SessionID: done.SessionOf(run.Holder).ID, Surface: api.Office, RunID: run.ID, Attempt: run.Attempt, Round: done.Round,
	})
	if err != nil {
		return nil, err
	}
	return &api.Turn{
		Run: view.Run(done.Task, *run), Task: briefing.task, Prompt: view.Prompt(done.Task, run.Role, briefing.texts, briefing.feedback),
		Handoff: briefing.task.Handoff, Feedback: briefing.feedback, Token: token, LeaseSeconds: seconds, TimeoutSeconds: done.Step.TurnTimeout.Seconds(),
	}, nil
}

// OwnRun returns the run of the caller's token.
func (e *Engine) OwnRun(ctx context.Context, caller *Caller, taskID string) (api.Run, error) {
	if err := identity.TurnTakers.Check(caller.Caller, "read its own run"); err != nil {
		return api.Run{}, err
	}
	_, run, err := e.ownRun(ctx, caller, taskID)
	return view.RunInRound(taskID, run), err
}

func (e *Engine) ownRun(ctx context.Context, caller *Caller, taskID string) (t task.Task, run task.RunInRound, err error) {
	if t, err = e.read(ctx, caller, taskID); err != nil {
		return t, run, err
	}
	if err := t.CheckInTime(caller.Actor(), e.now()); err != nil {
		return t, run, err
	}
	run, err = t.RunOf(caller.Actor().Token, world{ctx, e, caller})
	return t, run, err
}

// Heartbeat renews the caller's lease, and says whether its run is still wanted.
func (e *Engine) Heartbeat(ctx context.Context, caller *Caller, taskID string) (api.Run, error) {
	if err := identity.TurnTakers.Check(caller.Caller, "send a heartbeat"); err != nil {
		return api.Run{}, err
	}
	var run task.RunInRound
	err := retry.Do(ctx, e.env, func() (err error) {
		var t task.Task
		if t, run, err = e.ownRun(ctx, caller, taskID); err != nil || run.Status != task.Held {
			return err
		}
		lease, err := t.LeaseOf(&run.Run, world{ctx, e, caller})
		if err != nil || lease.Void {
			return cmp.Or(err, task.ErrLeaseLost)
		}
		return e.store.RenewLease(ctx, t.Head, lease.Renewed(e.now()))
	})
	return view.RunInRound(taskID, run), err
}

// EndTurn completes the caller's run, which may move the task.
func (e *Engine) EndTurn(ctx context.Context, caller *Caller, taskID string, in api.TurnEnd) (api.Task, error) {
	if err := identity.TurnTakers.Check(caller.Caller, "complete a turn"); err != nil {
		return api.Task{}, err
	}
	var command task.Command
	switch f := in.Failure; {
	case in.Outcome == api.Failed:
		command = task.FailTurn{Failure: task.Failure{Cause: task.FailureCause(cmp.Or(f.Cause, api.FailureUnknown)), ExitCode: f.ExitCode, Signal: f.Signal}}
	case in.Outcome != "" && in.Outcome != api.Finished:
		return api.Task{}, refusal.Invalid.Errorf("outcome must be finished or failed, not %.40q", in.Outcome)
	case f != api.Failure{}:
		return api.Task{}, refusal.Invalid.Errorf("a finished turn has no failure; set outcome to failed, or leave failure out")
	default:
		command = task.EndTurn{Handoff: task.Handoff(in.Handoff)}
	}
	done, err := e.run(ctx, caller, taskID, command)
	if err != nil {
		return api.Task{}, err
	}
	return e.show(ctx, caller, done.Task)
}

// GiveBack returns the caller's run to the queue.
func (e *Engine) GiveBack(ctx context.Context, caller *Caller, taskID string) (api.Task, error) {
	done, err := e.permit(ctx, caller, identity.TurnTakers, "give a run back", taskID, task.GiveBack{})
	if err != nil {
		return api.Task{}, err
	}
	return e.show(ctx, caller, done.Task)
}

// HandOff takes the runner's word that its work is ready.
func (e *Engine) HandOff(ctx context.Context, caller *Caller, taskID string, in api.Handoff) (api.HandedOff, error) {
	done, err := e.permit(ctx, caller, identity.Tokenholders, "hand off work", taskID, task.HandOff{Handoff: task.Handoff(in)})
	if err != nil {
		return api.HandedOff{}, err
	}
	return view.HandedOff(done, caller.Participant()), nil
}
