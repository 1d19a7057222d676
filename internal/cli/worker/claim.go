package worker

import (
	"context"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/base/sleep"
	"quorate/internal/cli/client"
)

const (
	// castPause is between asks for a task in which the agent has no part yet.
	castPause = 2 * time.Second
	// A worker that takes one run looks for onceLook, since the inbox may lag, and waits onceOutage for a server.
	onceLook   = 2 * time.Second
	onceOutage = 10 * time.Second
)

// next waits for a run. Only with Once does it give up, and return nil.
func (w *Worker) next(ctx context.Context) (*api.Turn, error) {
	claim := w.Claim
	switch {
	case !w.Once:
		claim.WaitSeconds = api.MaxWaitSeconds
	case claim.TaskID == "":
		claim.WaitSeconds = int(onceLook.Seconds())
	}
	for since, told := time.Now(), false; ; {
		var pause time.Duration
		turn, err := client.Retry(ctx, w.retries(), func() (turn *api.Turn, err error) {
			turn, pause, err = w.Client.AwaitRun(ctx, claim)
			return turn, err
		})
		switch {
		case refusal.Forbidden.Is(err) && claim.TaskID != "" && !w.Once:
			// The agent may yet be cast, when the task reaches a gate.
			if !told {
				w.Logf("%v; waiting", err)
			}
			told, pause = true, castPause
		case err != nil || turn != nil:
			return turn, err
		case w.Once && (claim.TaskID != "" || time.Since(since) >= onceLook):
			w.Logf("no run is queued")
			return nil, nil
		}
		if err := sleep.For(ctx, pause); err != nil {
			return nil, err
		}
	}
}

func (w *Worker) retries() client.RetryPolicy {
	if w.Once {
		return client.RetryPolicy{Limit: onceOutage, Logf: w.Logf}
	}
	return client.RetryPolicy{Logf: w.Logf}
}
