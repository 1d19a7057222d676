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

// keepLease sends heartbeats until the run or ctx ends, and calls stop when the command should.
func (a *attempt) keepLease(ctx context.Context, stop context.CancelCauseFunc) {
	startGrace := sync.OnceFunc(func() { time.AfterFunc(lingerGrace, func() { stop(errLingered) }) })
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
			stop(fmt.Errorf("%w: %w", errCalledOff, err))
			return
		case ctx.Err() != nil:
		case err != nil:
			a.logf("a heartbeat failed: %v", err)
		case run.Status == api.Finished:
			startGrace()
			return
		case run.Status != api.Held:
			stop(fmt.Errorf("%w: the run is %s", errCalledOff, run.Status))
			return
		case run.Voted:
			startGrace()
		}
	}
}
