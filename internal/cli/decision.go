package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
)

func taskApprove() *cobra.Command {
	var in api.Approval
	cmd := &cobra.Command{
		Use: "approve ID", Short: "Approve a task at its gate", Args: oneID,
		Long: `Approve a task at its gate. It exits 1 if the approval is not counted.

From a task's second submission on, say which you judged with --revision or --round.
On a terminal you may leave both out, and are shown the present submission and asked.`,
	}
	cmd.Flags().StringVarP(&in.Comment, "comment", "m", "", "the `text` of your reasons")
	return recordsVerdict(cmd, &in.InRound, func(ctx context.Context, c client.Client, id string) (api.Recorded, error) {
		recorded, refused := c.Approve(ctx, id, in)
		if !refusal.Conflict.Is(refused) || in.Round != 0 || !onTerminal() {
			return recorded, refused
		}
		task, err := c.Task(ctx, id)
		if err != nil || task.Submission.Number < 2 || in.Revision != "" && in.Revision != task.Submission.Revision {
			return recorded, refused
		}
		if err := confirmSubmission(cmd, task); err != nil {
			return recorded, err
		}
		in.Round = task.Round
		return c.Approve(ctx, id, in)
	})
}

func confirmSubmission(cmd *cobra.Command, task api.Task) error {
	notef(cmd, "The work has been submitted more than once. This is what you would approve.\n\n%s", workText(task))
	yes, err := confirm(cmd, "\nApprove this "+explain.Submission(task.Submission.Number)+"?")
	if err == nil && !yes {
		return errors.New("nothing was approved")
	}
	return err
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
	roundFlag(cmd, &in.Round, "the `round` that you judged; if it is over, the verdict is not counted")
	revisionFlag(cmd, &in.Revision, "the `revision` that you judged; if another is under review, the verdict is refused")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		recorded, err := record(ctx, c, args[0])
		if err != nil {
			return err
		}
		if !recorded.Counted {
			return errors.Join(answer(cmd, recorded, standingOf(ctx, c, args[0])), fmt.Errorf("this verdict was NOT counted. %s", recorded.Note))
		}
		notef(cmd, "%s", recorded.Note)
		d := recorded.Decision
		return answer(cmd, recorded, fmt.Sprintf("Recorded: %s by %s, at step %s.\n", d.Decision, d.DeciderID, d.StepID)+standingOf(ctx, c, args[0]))
	})
}
