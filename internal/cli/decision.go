package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

func taskApprove() *cobra.Command {
	var in api.Approval
	cmd := &cobra.Command{Use: "approve ID", Short: "Approve a task at its gate", Args: oneID}
	cmd.Flags().StringVarP(&in.Comment, "comment", "m", "", "the `text` of your reasons")
	return recordsVerdict(cmd, &in.InRound, func(ctx context.Context, c client.Client, id string) (api.Recorded, error) {
		return c.Approve(ctx, id, in)
	})
}

func taskRequestChanges() *cobra.Command {
	var in api.ChangeRequest
	cmd := &cobra.Command{Use: "request-changes ID --comment TEXT", Short: "Send a task back, with your reasons", Args: oneID}
	cmd.Flags().StringVarP(&in.Comment, "comment", "m", "", "the `text` that tells the runner what must change")
	requireFlags(cmd, "comment")
	return recordsVerdict(cmd, &in.InRound, func(ctx context.Context, c client.Client, id string) (api.Recorded, error) {
		return c.RequestChanges(ctx, id, in)
	})
}

func recordsVerdict(cmd *cobra.Command, in *api.InRound, record func(ctx context.Context, c client.Client, id string) (api.Recorded, error)) *cobra.Command {
	cmd.Flags().IntVar(&in.Round, "round", 0, "the `round` that you judged; if it is over, the verdict is not counted (default: the current one)")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		if cmd.Flags().Changed("round") && in.Round < 1 {
			return usageErrorf("rounds count from 1")
		}
		recorded, err := record(ctx, c, args[0])
		if err != nil {
			return err
		}
		d := recorded.Decision
		text := fmt.Sprintf("Recorded: %s by %s, for round %d at step %s.\n", d.Decision, d.DeciderID, d.Round, d.StepID)
		if !recorded.Counted {
			text += fmt.Sprintf("This verdict was NOT counted: %s\n", recorded.Note)
		}
		return answer(cmd, recorded, text+standingOf(ctx, c, args[0]))
	})
}
