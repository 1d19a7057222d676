package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"quorate/internal/cli/client"
)

func taskRevision() *cobra.Command {
	cmd := &cobra.Command{
		Use: "revision ID", Short: "Print the revision that was released, and fail if none was", Args: oneID,
		Example: `  commit=$(quorate task revision rate-limit) && git merge -- "$commit"`,
	}
	submitted := cmd.Flags().Bool("submitted", false, "print the revision that was last brought to a gate, released or not")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		task, err := c.Task(ctx, args[0])
		if err != nil {
			return err
		}
		revision := task.Submission.Revision
		if !*submitted {
			if task.Release == nil {
				return fmt.Errorf("task %s has not been released: it is %s, at step %s", task.ID, cmp.Or(task.Outcome, "open"), task.StepID)
			}
			revision = task.Release.Revision
		}
		if revision == "" {
			return fmt.Errorf("task %s has brought no revision to a gate", task.ID)
		}
		return answer(cmd, map[string]string{"revision": revision}, revision)
	})
}
