package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
)

// changesTask makes cmd a client that changes a task, and says where that leaves it.
func changesTask(cmd *cobra.Command, change func(ctx context.Context, c client.Client, id string) (api.Task, error)) *cobra.Command {
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		task, err := change(ctx, c, args[0])
		if err != nil {
			return err
		}
		return answer(cmd, api.TaskReply{Task: task}, standing(ctx, c, task))
	})
}

// standing says where a task is after a change. The change has been made, so a read that fails only shortens the text.
func standing(ctx context.Context, c client.Client, task api.Task) string {
	situation, err := explain.Gather(ctx, c, task)
	if err != nil {
		return position(task)
	}
	return position(task) + situation.String()
}

// standingOf is standing, after a change whose answer does not carry the task.
func standingOf(ctx context.Context, c client.Client, id string) string {
	task, err := c.Task(ctx, id)
	if err != nil {
		return ""
	}
	return standing(ctx, c, task)
}

func position(task api.Task) string {
	if task.StepID == "" {
		return fmt.Sprintf("Task %s is at no step.\n", task.ID)
	}
	return fmt.Sprintf("Task %s is at step %s, in round %d.\n", task.ID, task.StepID, task.Round)
}
