package worker

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/base/sleep"
	"quorate/internal/cli/client"
)

const (
	longestIdlePause = 2 * time.Second
	// A worker that takes one run looks for onceLook, since the inbox may lag, and waits onceOutage for a server.
	onceLook   = 2 * time.Second
	onceOutage = 10 * time.Second
)

// next waits for a run. Only with Once does it give up, and return nil.
func (w *Worker) next(ctx context.Context) (*api.Turn, error) {
	idle := backoff.NewExponentialBackOff()
	idle.InitialInterval, idle.MaxInterval = 100*time.Millisecond, longestIdlePause
	for since, told := time.Now(), false; ; {
		turn, err := client.Persist(ctx, w.patience(), func() (*api.Turn, error) { return w.Client.ClaimRun(ctx, w.Claim) })
		switch {
		case refusal.Forbidden.Is(err) && w.Claim.TaskID != "" && !w.Once:
			// The agent may yet be cast, when the task reaches a gate.
			if !told {
				w.Logf("%v; waiting", err)
			}
			told = true
		case err != nil || turn != nil:
			return turn, err
		case w.Once && (w.Claim.TaskID != "" || time.Since(since) > onceLook):
			w.Logf("no run is queued")
			return nil, nil
		}
		if err := sleep.For(ctx, idle.NextBackOff()); err != nil {
			return nil, err
		}
	}
}

func (w *Worker) patience() client.Patience {
	if w.Once {
		return client.Patience{Limit: onceOutage, Logf: w.Logf}
	}
	return client.Patience{Logf: w.Logf}
}
