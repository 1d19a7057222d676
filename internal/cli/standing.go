package cli

import (
	"context"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
)

// changesTask makes cmd a client that changes a task, and says where that leaves it, or that it is as it was.
func changesTask(cmd *cobra.Command, change func(ctx context.Context, c client.Client, task api.Task) (api.Task, error)) *cobra.Command {
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		before, err := c.Task(ctx, args[0])
		if err != nil {
			return err
		}
		task, err := change(ctx, c, before)
		if err != nil {
			return err
		}
		if task.UpdatedAt.Equal(before.UpdatedAt) {
			notef(cmd, "Nothing changed.")
		}
		return answer(cmd, api.TaskReply{Task: task}, explain.Standing(task))
	})
}

// standingOf says where a task is after a change whose answer does not carry it. The change has been made, so a read that fails only shortens the text.
func standingOf(ctx context.Context, c client.Client, id string) string {
	task, err := c.Task(ctx, id)
	if err != nil {
		return ""
	}
	return explain.Standing(task)
}
