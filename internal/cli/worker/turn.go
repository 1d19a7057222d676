package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/sleep"
	"quorate/internal/cli/client"
	"quorate/internal/cli/worker/supervisor"
	"quorate/internal/cli/worker/worktree"
	"quorate/internal/policy"
)

const (
	// signalSpread is how far apart a service manager's signals to the worker and to its command may arrive.
	signalSpread = 250 * time.Millisecond
	// From when the worker is told to stop, a turn has this long to push its work, and a little longer to report.
	pushGrace   = supervisor.Grace + 5*time.Second
	reportGrace = pushGrace + 5*time.Second
)

// attempt is the worker's hold on one claimed run.
type attempt struct {
	*api.Turn
	worker *Worker
	// client holds the run's token.
	client      client.Client
	supervisor  *supervisor.Supervisor
	handoffPath string
	// tree is the run's worktree, if it has one, and revision the commit that holds what a runner left there.
	tree     *worktree.Tree
	revision string
}

func (a *attempt) label() string {
	return fmt.Sprintf("task %s, round %d, %s", a.Run.TaskID, a.Run.Round, a.Run.Role)
}

func (a *attempt) logf(format string, args ...any) {
	a.worker.Logf("%s: %s", a.label(), fmt.Sprintf(format, args...))
}

// take sees a run through. It returns an error unless the run finished or was called off.
func (a *attempt) take(ctx context.Context) error {
	defer a.supervisor.Close()
	closing, cancel := withGrace(ctx, reportGrace)
	defer cancel()

	folder, err := os.MkdirTemp("", "quorate-turn-")
	if err != nil {
		return a.report(closing, fmt.Errorf("%w: %w", supervisor.ErrCannotStart, err))
	}
	a.handoffPath = filepath.Join(folder, "handoff")
	err = a.report(closing, a.perform(ctx, closing))
	if _, absent := os.Stat(a.handoffPath); err != nil && absent == nil {
		return fmt.Errorf("%s: %w; its handoff is kept in %s", a.label(), err, a.handoffPath)
	}
	if err = errors.Join(err, os.RemoveAll(folder)); err != nil {
		return fmt.Errorf("%s: %w", a.label(), err)
	}
	return nil
}

// perform does the turn under its lease. It returns why the work is not complete, if it is not.
func (a *attempt) perform(ctx, closing context.Context) error {
	running, stop := context.WithCancelCause(closing)
	defer stop(nil)
	defer context.AfterFunc(ctx, func() { stop(errWorkerStopped) })()
	for _, limit := range []time.Duration{a.worker.Timeout, time.Duration(a.TimeoutSeconds * float64(time.Second))} {
		if limit > 0 {
			defer time.AfterFunc(limit, func() { stop(causedError{fmt.Errorf("timed out after %s", limit), api.FailureTimeout}) }).Stop()
		}
	}
	go a.keepLease(closing, stop)

	a.logf("started at step %s", a.Run.StepID)
	if a.worker.repository == nil {
		return a.execute(running)
	}
	var err error
	if a.tree, err = a.worker.repository.CheckOut(running, a.Turn); err != nil {
		return cmp.Or[error](context.Cause(running), causedError{err, api.FailureGit})
	}
	outcome := a.execute(running)
	switch err := a.save(ctx, outcome); {
	case err == nil:
	case outcome == nil:
		return causedError{err, api.FailureGit}
	default:
		a.logf("%v", err)
	}
	return outcome
}

// execute runs the command. If that was stopped, it returns the reason.
func (a *attempt) execute(ctx context.Context) error {
	err := a.supervisor.Run(ctx, a.job())
	if err != nil {
		_ = sleep.For(ctx, signalSpread) // The cause says why it ended.
	}
	return cmp.Or(context.Cause(ctx), err)
}

// save commits what the command left, whatever its outcome.
func (a *attempt) save(ctx context.Context, outcome error) (err error) {
	a.revision, err = a.tree.Close(outcome == nil)
	// Once a run is called off, the remote's branch may be another worker's.
	if err != nil || a.Run.Role != policy.Runner || errors.Is(outcome, errCalledOff) {
		return err
	}
	if outcome == nil && a.revision == a.tree.Start {
		a.logf("the command changed no file; if it should have, check that it may edit them")
	}
	pushing, cancel := withGrace(ctx, pushGrace)
	defer cancel()
	if err = a.tree.Push(pushing, a.revision); err != nil && pushing.Err() != nil {
		return fmt.Errorf("%w: %w", errWorkerStopped, err)
	}
	return err
}

// withGrace returns a context that ends a while after ctx does.
func withGrace(ctx context.Context, while time.Duration) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	forget := context.AfterFunc(ctx, func() { time.AfterFunc(while, cancel) })
	return later, func() { forget(); cancel() }
}
