package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/sleep"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
)

func taskWait() *cobra.Command {
	var w watch
	cmd := &cobra.Command{
		Use: "wait ID", Short: "Wait until a revision is released, to gate a CI job", Args: oneID,
		Long: fmt.Sprintf(`Wait until a revision is released, and print it. Progress goes to standard error.

Exit codes: 0 released or overridden, %d rejected, sent back, replaced or cancelled, %d stuck, %d timed out, %d any other failure.`,
			exitNotReleased, exitStuck, exitTimedOut, exitFailed),
		Example: `  quorate task wait rate-limit --revision "$COMMIT" --timeout 30m`,
	}
	revisionFlag(cmd, &w.goal.revision, "the `revision` to wait for (default: the last that was given at creation or submitted)")
	cmd.Flags().BoolVar(&w.anyRevision, "any-revision", false, "wait through rejections, for whichever revision is released")
	cmd.MarkFlagsMutuallyExclusive("revision", "any-revision")
	cmd.Flags().StringVar(&w.goal.step, "step", "", "wait only until the task reaches this `step`")
	timeout := cmd.Flags().Duration("timeout", 0, "give up after this long, such as 30m (default: never)")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		if *timeout < 0 {
			return usageErrorf("--timeout cannot be negative")
		}
		if *timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeoutCause(ctx, *timeout, exitError{fmt.Errorf("timed out after %s", *timeout), exitTimedOut})
			defer cancel()
		}
		w.client, w.taskID, w.retries = c, args[0], client.RetryPolicy{Logf: progress(cmd)}
		task, err := w.wait(ctx)
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		return answer(cmd, api.TaskReply{Task: task}, orZero(task.Release).Revision)
	})
}

// watch follows one task until it meets or misses a goal.
type watch struct {
	client      client.Client
	retries     client.RetryPolicy
	taskID      string
	goal        goal
	anyRevision bool
	// cursor and pause are from the server's last answer: where the task's changes had got to, and when to ask again.
	cursor string
	pause  time.Duration
}

func (w *watch) wait(ctx context.Context) (api.Task, error) {
	task, err := w.read(ctx)
	if err != nil {
		return task, err
	}
	if !w.anyRevision {
		w.goal.revision = cmp.Or(w.goal.revision, task.GivenRevision)
	}
	for shown, created := "", task.CreatedAt; task.CreatedAt.Equal(created); {
		if _, err := client.Retry(ctx, w.retries, func() (any, error) { return nil, w.catchUp(ctx, task) }); err != nil {
			return task, err
		}
		if text := explain.Standing(task); text != shown {
			w.retries.Logf("%s", text)
			shown = text
		}
		if met, err := w.goal.judge(task); met || err != nil {
			return task, err
		}
		if task, err = w.awaitChange(ctx); err != nil {
			return task, err
		}
	}
	return task, fmt.Errorf("task %s was deleted, and another has its id", w.taskID)
}

// awaitChange returns the task once it may have changed. The task is read after its cursor, so no change is missed.
func (w *watch) awaitChange(ctx context.Context) (api.Task, error) {
	for seen := w.cursor; w.cursor == seen; {
		if err := sleep.For(ctx, w.pause); err != nil {
			return api.Task{}, err
		}
		_, err := client.Retry(ctx, w.retries, func() (_ any, err error) {
			w.cursor, w.pause, err = w.client.AwaitTaskChange(ctx, w.taskID, seen)
			return nil, err
		})
		if err != nil {
			return api.Task{}, err
		}
	}
	return w.read(ctx)
}

func (w *watch) read(ctx context.Context) (api.Task, error) {
	return client.Retry(ctx, w.retries, func() (api.Task, error) { return w.client.Task(ctx, w.taskID) })
}

// catchUp tells the goal what has happened since it last looked, which the task as it is now may not show.
func (w *watch) catchUp(ctx context.Context, task api.Task) error {
	if task.WorkflowID == "" {
		return errors.New("the task has no workflow, so it has no step to reach and is never released")
	}
	if w.goal.step != "" && w.goal.workflow.Version != task.WorkflowVersion {
		flow, err := w.client.Workflow(ctx, task.WorkflowID, task.WorkflowVersion)
		if err != nil {
			return err
		}
		if err := w.goal.setWorkflow(flow); err != nil {
			return err
		}
	}
	if !w.goal.needsTrail(task) {
		return nil
	}
	lines, err := w.client.TrailAfter(ctx, w.taskID, w.goal.seq)
	if err == nil {
		w.goal.follow(lines, task.Round)
	}
	return err
}
