package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
)

var errFailed = errors.New("failed")

// report tells the server how the turn went.
func (a *attempt) report(ctx context.Context, outcome error) error {
	switch {
	case outcome == nil:
		return a.finish(ctx)
	case errors.Is(outcome, errLingered):
		a.logf("%v", outcome)
		return a.finish(ctx)
	case errors.Is(outcome, errWorkerStopped):
		a.giveBack(ctx)
		return nil
	case refusal.Unauthenticated.Is(outcome):
		return outcome
	case errors.Is(outcome, errCalledOff):
		a.logf("%v", outcome)
		return nil
	}
	return a.fail(ctx, outcome)
}

// finish fails work whose handoff cannot be delivered, so that nobody reviews it without one.
func (a *attempt) finish(ctx context.Context) error {
	end := api.TurnEnd{Outcome: api.Finished}
	if a.Run.Role == policy.Runner {
		var err error
		if end.Handoff, err = readHandoff(a.handoffPath); err != nil {
			return a.fail(ctx, causedError{err, api.FailureBadHandoff})
		}
		end.Handoff.Revision = cmp.Or(a.revision, end.Handoff.Revision)
	}
	task, err := a.complete(ctx, end)
	// Where the handoff may not change, as at a gate, a turn that changed nothing has none to give.
	if refusal.Conflict.Is(err) && a.revision != "" && a.revision == a.Handoff.Revision && end.Handoff.Summary+end.Handoff.URL == "" {
		task, err = a.complete(ctx, api.TurnEnd{})
	}
	switch {
	case refusal.Invalid.Is(err), refusal.TooLarge.Is(err), refusal.Conflict.Is(err):
		return a.fail(ctx, causedError{fmt.Errorf("the handoff was refused: %w", err), api.FailureBadHandoff})
	case err != nil:
		return fmt.Errorf("the command finished, but that was not recorded: %w", err)
	case slices.Contains(task.Quorum.Attention, api.Attention{Code: api.NoVerdict, Participant: a.Run.AgentID}):
		a.logf("finished, but recorded no verdict; check that the command reaches QUORATE_MCP_URL and may call its tools")
	default:
		a.logf("finished; the task is at step %s", task.StepID)
	}
	return nil
}

func (a *attempt) fail(ctx context.Context, cause error) error {
	// A token that is refused means that the server has ended the try already, as it does at a turn_timeout.
	if _, err := a.complete(ctx, api.TurnEnd{Outcome: api.Failed, Failure: failureOf(cause)}); err != nil && !refusal.Unauthenticated.Is(err) {
		return fmt.Errorf("%w: %w; and that was not recorded: %w", errFailed, cause, err)
	}
	return fmt.Errorf("%w: %w", errFailed, cause)
}

// giveBack does not hold up a worker that is stopping for a server that is away.
func (a *attempt) giveBack(ctx context.Context) {
	retries := client.RetryPolicy{Limit: 2 * time.Second, Logf: a.logf}
	if _, err := client.Retry(ctx, retries, func() (api.Task, error) { return a.client.GiveBack(ctx, a.Run.TaskID) }); err != nil {
		a.logf("stopped; the run returns to the queue when its lease ends, since it could not be given back: %v", err)
		return
	}
	a.logf("stopped, and gave the run back")
}

func (a *attempt) complete(ctx context.Context, end api.TurnEnd) (api.Task, error) {
	return client.Retry(ctx, client.RetryPolicy{Logf: a.logf}, func() (api.Task, error) { return a.client.EndTurn(ctx, a.Run.TaskID, end) })
}
