package worker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/base/sleep"
	"quorate/internal/cli/client"
)

// lingerGrace is how long a command has to end by itself once its part is done.
const lingerGrace = 10 * time.Second

// Why a command is stopped, through no failure of its work.
var (
	errWorkerStopped = errors.New("the worker was told to stop")
	errCalledOff     = errors.New("stopped")
	errLingered      = fmt.Errorf("the command was stopped, since it had not exited %s after its part was done", lingerGrace)
)

// watchPause lets a short turn end with no request to watch it.
const watchPause = 100 * time.Millisecond

// keepLease sends heartbeats until the run or ctx ends, and calls stop when the command should.
func (a *attempt) keepLease(ctx context.Context, stop context.CancelCauseFunc) {
	startGrace := sync.OnceFunc(func() { time.AfterFunc(lingerGrace, func() { stop(errLingered) }) })
	act := func(run api.Run, err error) (ended bool) {
		switch {
		case refusal.Unauthenticated.Is(err), refusal.NotFound.Is(err):
			stop(fmt.Errorf("%w: %w", errCalledOff, err))
			return true
		case ctx.Err() != nil:
			return true
		case err != nil:
			a.logf("could not ask after the run: %v", err)
			return false
		case run.Status == api.Finished, run.Status == api.Held && run.Voted:
			startGrace()
		case run.Status != api.Held:
			stop(fmt.Errorf("%w: the run is %s", errCalledOff, run.Status))
		}
		return run.Status != api.Held
	}
	if a.CanWait {
		go func() { act(a.awaitEnd(ctx)) }()
	}
	every := time.Duration(a.LeaseSeconds) * time.Second / 3
	for ended := false; !ended && sleep.For(ctx, every) == nil; {
		ended = act(client.Retry(ctx, client.RetryPolicy{Logf: a.logf}, func() (api.Run, error) {
			// A request that hangs must leave time for another within the lease.
			ctx, cancel := context.WithTimeout(ctx, max(every, 2*time.Second))
			defer cancel()
			return a.client.Heartbeat(ctx, a.Run.TaskID)
		}))
	}
}

// awaitEnd returns the run once it has ended or has given its verdict, which is sooner than a heartbeat would tell.
func (a *attempt) awaitEnd(ctx context.Context) (api.Run, error) {
	for pause := watchPause; ; {
		if err := sleep.For(ctx, pause); err != nil {
			return api.Run{}, err
		}
		// The heartbeats report an outage.
		run, err := client.Retry(ctx, client.RetryPolicy{Logf: func(string, ...any) {}}, func() (run api.Run, err error) {
			run, pause, err = a.client.AwaitTurnEnd(ctx, a.Run.TaskID)
			return run, err
		})
		if err != nil || run.Status != api.Held || run.Voted {
			return run, err
		}
	}
}
