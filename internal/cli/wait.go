package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/sleep"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
	"quorate/internal/policy"
)

// Polls start fast, and slow down while nothing changes.
const (
	shortestPoll = 200 * time.Millisecond
	longestPoll  = 2 * time.Second
)

func taskWait() *cobra.Command {
	cmd := &cobra.Command{
		Use: "wait ID", Short: "Wait until a task reaches a step, to gate a CI job", Args: oneID,
		Long: fmt.Sprintf(`Wait until a task reaches a step, and show its progress on standard error.

Exit codes: 0 reached, %d stuck, %d timed out, %d any other failure.`, exitStuck, exitTimedOut, exitFailed),
	}
	step := cmd.Flags().String("step", "", "the `step` to wait for (default: the workflow's last)")
	timeout := cmd.Flags().Duration("timeout", 0, "give up after this long, such as 30m (default: never)")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		if *timeout < 0 {
			return usageErrorf("--timeout cannot be negative")
		}
		timedOut := exitError{fmt.Errorf("timed out after %s", *timeout), exitTimedOut}
		if *timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, *timeout, timedOut)
			defer cancel()
		}
		w := watch{client: c, taskID: args[0], step: *step, logf: progress(cmd)}
		if err := w.wait(ctx); err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		return answer(cmd, api.TaskReply{Task: w.seen.Task}, fmt.Sprintf("Task %s has reached %s.", w.taskID, w.goal))
	})
}

// watch follows one task.
type watch struct {
	client client.Client
	taskID string
	// step is what the user asked for, and goal is that or its default.
	step, goal string
	logf       func(format string, args ...any)

	seen       explain.Situation
	firstRound int
	// tracedRound is the round up to which the task's moves have been read.
	tracedRound int
}

func (w *watch) wait(ctx context.Context) error {
	for shown, pause := "", shortestPoll; ; pause = min(2*pause, longestPoll) {
		reached, err := client.Persist(ctx, client.Patience{Logf: w.logf}, func() (bool, error) { return w.poll(ctx) })
		if err != nil || reached {
			return err
		}
		if text := position(w.seen.Task) + w.seen.String(); text != shown {
			w.logf("%s", text)
			shown, pause = text, shortestPoll
		}
		if w.seen.Task.Quorum.State == policy.Stuck {
			return exitError{fmt.Errorf("task %s is stuck at step %s", w.taskID, w.seen.Task.StepID), exitStuck}
		}
		if err := sleep.For(ctx, pause); err != nil {
			return err
		}
	}
}

func (w *watch) poll(ctx context.Context) (reached bool, err error) {
	current, err := w.client.Task(ctx, w.taskID)
	if err != nil {
		return false, err
	}
	w.firstRound = cmp.Or(w.firstRound, current.Round)
	if current.UpdatedAt.Equal(w.seen.Task.UpdatedAt) && current.Round == w.seen.Task.Round {
		w.seen.Task = current
	} else if w.seen, err = explain.Gather(ctx, w.client, current); err != nil {
		w.seen = explain.Situation{}
		return false, err
	}
	if w.goal = current.StepID; w.step != "" {
		return current.StepID == w.step, nil
	}
	return current.Release != nil, nil
}
