package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/base/sleep"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
)

// signalSpread is how far apart a service manager's signals to the worker and to its command may arrive.
const signalSpread = 250 * time.Millisecond

// attempt is the worker's hold on one claimed run.
type attempt struct {
	*api.Turn
	// client holds the run's token.
	client      client.Client
	handoffPath string
	logf        func(format string, args ...any)
}

// take sees a run through. It returns an error unless the run finished or was called off.
func (w *Worker) take(ctx context.Context, turn *api.Turn) error {
	label := fmt.Sprintf("task %s, round %d, %s", turn.Run.TaskID, turn.Run.Round, turn.Run.Role)
	folder, err := os.MkdirTemp("", "quorate-turn-")
	if err != nil {
		return fmt.Errorf("%s: %w: %w", label, errCannotStart, err)
	}
	a := attempt{
		Turn: turn, client: w.Client.As(turn.Token), handoffPath: filepath.Join(folder, "handoff"),
		logf: func(format string, args ...any) { w.Logf("%s: %s", label, fmt.Sprintf(format, args...)) },
	}
	err = w.perform(ctx, a)
	if _, absent := os.Stat(a.handoffPath); err != nil && absent == nil {
		return fmt.Errorf("%s: %w; its handoff is kept in %s", label, err, a.handoffPath)
	}
	if err = errors.Join(err, os.RemoveAll(folder)); err != nil {
		return fmt.Errorf("%s: %w", label, err)
	}
	return nil
}

func (w *Worker) perform(ctx context.Context, a attempt) error {
	wanted, callOff := context.WithCancelCause(ctx)
	defer callOff(nil)
	go func() {
		if err := a.keepLease(wanted); err != nil {
			callOff(err)
		}
	}()

	a.logf("started at step %s", a.Run.StepID)
	failure := w.execute(wanted, a)
	if failure != nil {
		_ = sleep.For(wanted, signalSpread) // The switch below asks why it ended.
	}
	switch {
	case ctx.Err() != nil:
		a.logf("stopped; the run returns to the queue when its lease ends")
		return nil
	case refusal.Unauthenticated.Is(context.Cause(wanted)):
		return fmt.Errorf("stopped: %w", context.Cause(wanted))
	case wanted.Err() != nil:
		a.logf("stopped: %v", context.Cause(wanted))
		return nil
	}

	// The work is done, so its report gets a moment even if the worker is told to stop.
	reporting, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, giveUp) })()
	return a.report(reporting, failure)
}

// keepLease sends heartbeats. It returns an error once the command should stop.
func (a attempt) keepLease(ctx context.Context) error {
	every := time.Duration(a.LeaseSeconds) * time.Second / 3
	for sleep.For(ctx, every) == nil {
		run, err := client.Persist(ctx, client.Patience{Logf: a.logf}, func() (api.Run, error) {
			// A request that hangs must leave time for another within the lease.
			ctx, cancel := context.WithTimeout(ctx, max(every, 2*time.Second))
			defer cancel()
			return a.client.Heartbeat(ctx, a.Run.TaskID)
		})
		switch {
		case refusal.Unauthenticated.Is(err), refusal.NotFound.Is(err):
			return err
		case ctx.Err() != nil:
		case err != nil:
			a.logf("a heartbeat failed: %v", err)
		case run.Status == api.Finished:
			return nil // Its verdict closed the round, and it may end in its own time.
		case run.Status != api.Held:
			return fmt.Errorf("the run is %s", run.Status)
		}
	}
	return nil
}

// report completes the run. Work whose handoff cannot be delivered fails, so that nobody reviews it without one.
func (a attempt) report(ctx context.Context, failure error) error {
	var handoff api.Handoff
	if failure == nil && a.Run.Role == policy.Runner {
		handoff, failure = readHandoff(a.handoffPath)
	}
	if failure == nil {
		task, err := a.complete(ctx, api.TurnEnd{Outcome: api.Finished, Handoff: handoff})
		switch {
		case err == nil:
			a.logFinished(task)
			return nil
		case !refusal.Invalid.Is(err) && !refusal.TooLarge.Is(err) && !refusal.Conflict.Is(err):
			return fmt.Errorf("the command finished, but that was not recorded: %w", err)
		}
		failure = fmt.Errorf("the handoff was refused: %w", err)
	}
	if _, err := a.complete(ctx, api.TurnEnd{Outcome: api.Failed}); err != nil {
		return fmt.Errorf("failed: %w; and that was not recorded: %w", failure, err)
	}
	return fmt.Errorf("failed: %w", failure)
}

func (a attempt) complete(ctx context.Context, end api.TurnEnd) (api.Task, error) {
	return client.Persist(ctx, client.Patience{Logf: a.logf}, func() (api.Task, error) { return a.client.EndTurn(ctx, a.Run.TaskID, end) })
}

func (a attempt) logFinished(task api.Task) {
	if slices.Contains(task.Quorum.Attention, api.Attention{Code: api.NoVerdict, Participant: a.Run.AgentID}) {
		a.logf("finished, but recorded no verdict; check that the command reaches QUORATE_MCP_URL and may call its tools")
		return
	}
	a.logf("finished; the task is at step %s", task.StepID)
}
