// Package worker claims an agent's runs, and starts a command for each.
package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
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

// Worker takes one agent's turns, one at a time.
type Worker struct {
	// Client holds the agent's key.
	Client  client.Client
	Command []string
	Claim   api.RunClaim
	// Once stops after one run, or when there is none.
	Once bool
	// Stdout and Stderr are the command's.
	Stdout, Stderr *os.File
	Logf           func(format string, args ...any)
}

// Run works until ctx ends, which is no error.
func (w *Worker) Run(ctx context.Context) error {
	if err := w.work(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

func (w *Worker) work(ctx context.Context) error {
	if err := w.check(ctx); err != nil {
		return err
	}
	for ctx.Err() == nil {
		turn, err := w.next(ctx)
		if err != nil || turn == nil {
			return err
		}
		err = w.take(ctx, turn)
		if w.Once || errors.Is(err, errCannotStart) {
			return err
		}
		if err != nil {
			w.Logf("%v", err)
		}
	}
	return nil
}

// check finds what would spoil every run, before one is claimed.
func (w *Worker) check(ctx context.Context) error {
	if _, err := exec.LookPath(w.Command[0]); err != nil {
		return fmt.Errorf("%w; give the program and its arguments as separate words, since no shell is used", err)
	}
	me, err := client.Persist(ctx, w.patience(), func() (api.Identity, error) { return w.Client.Me(ctx) })
	if err != nil {
		return err
	}
	if me.Role != api.AgentRole || me.KeyID == "" {
		return fmt.Errorf("QUORATE_KEY is not an agent's key (it signs in %q, as %s); `quorate agent add ID` prints one", me.Subject, me.Role)
	}
	w.Logf("working as agent %s for %s", me.Subject, w.Client.URL)
	return nil
}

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
