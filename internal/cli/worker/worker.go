// Package worker claims an agent's runs, and starts a command for each.
package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/cli/worker/supervisor"
	"quorate/internal/cli/worker/worktree"
)

// Worker takes one agent's turns.
type Worker struct {
	// Client holds the agent's key.
	Client  client.Client
	Command []string
	Claim   api.RunClaim
	// Once stops after one run, or when there is none.
	Once bool
	// Concurrency is how many turns it takes at a time.
	Concurrency int
	// Timeout bounds a turn, unless it is 0.
	Timeout time.Duration
	// Git, if set, gives each run a worktree.
	Git *worktree.Options
	// Stdout and Stderr are the command's.
	Stdout, Stderr *os.File
	Logf           func(format string, args ...any)

	program    string
	repository *worktree.Repository
	pace       pace
}

// Run works until ctx ends, which is no error.
func (w *Worker) Run(ctx context.Context) error {
	err := w.prepare(ctx)
	if err == nil {
		err = w.work(ctx)
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// prepare finds what would spoil every run, before one is claimed.
func (w *Worker) prepare(ctx context.Context) error {
	program, err := exec.LookPath(w.Command[0])
	if err != nil {
		return fmt.Errorf("%w; give the program and its arguments as separate words, since no shell is used", err)
	}
	// In a worktree, a relative path would name a program that the work under review can replace.
	if w.program, err = filepath.Abs(program); err != nil {
		return err
	}
	me, err := client.Retry(ctx, w.retries(), func() (api.Identity, error) { return w.Client.Me(ctx) })
	if err != nil {
		return err
	}
	if me.Role != api.AgentRole || me.KeyID == "" {
		return fmt.Errorf("QUORATE_KEY is not an agent's key (it signs in %q, as %s); `quorate agent add ID` prints one", me.Subject, me.Role)
	}
	if w.Git != nil {
		if w.repository, err = worktree.Open(ctx, *w.Git, me.Subject, w.Logf); err != nil {
			return err
		}
	}
	w.Logf("working as agent %s for %s", me.Subject, w.Client.URL)
	return nil
}

// work claims a run whenever it has room for one. An error that ends the claims lets the turns under way finish.
func (w *Worker) work(ctx context.Context) error {
	group, claiming := errgroup.WithContext(ctx)
	if w.repository != nil && !w.Once {
		group.Go(func() error { return w.repository.KeepClearing(claiming) })
	}
	group.Go(func() error {
		for room := semaphore.NewWeighted(int64(w.Concurrency)); room.Acquire(claiming, 1) == nil; {
			a, err := w.nextAttempt(claiming)
			if a == nil {
				return err
			}
			if w.Once {
				return a.take(ctx)
			}
			group.Go(func() error {
				err := a.take(ctx)
				if errors.Is(err, supervisor.ErrCannotStart) {
					return err
				}
				w.noteOutcome(err)
				room.Release(1)
				return nil
			})
		}
		return nil
	})
	return group.Wait()
}

// nextAttempt returns nil when no more runs are to be taken.
func (w *Worker) nextAttempt(ctx context.Context) (*attempt, error) {
	if err := w.pace.wait(ctx); err != nil {
		return nil, err
	}
	s, err := supervisor.Start(w.Stdout, w.Stderr)
	if err != nil {
		return nil, err
	}
	turn, err := w.next(ctx)
	if turn == nil {
		s.Close()
		return nil, err
	}
	return &attempt{Turn: turn, worker: w, client: w.Client.As(turn.Token), supervisor: s}, nil
}

func (w *Worker) noteOutcome(err error) {
	if err == nil {
		w.pace.succeeded()
		return
	}
	w.Logf("%v", err)
	// A task's bad revision says nothing of how the next run will go.
	if errors.Is(err, errFailed) && !errors.Is(err, worktree.ErrBadRevision) {
		failures, pause := w.pace.failed()
		w.Logf("slowing down after failure %d in a row: no run is claimed for %s", failures, pause)
	}
}
