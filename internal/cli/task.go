package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
	"quorate/internal/policy"
)

func taskCommand() *cobra.Command {
	return group("task", "Create tasks, see why they wait, and decide on them",
		taskCreate(), taskSubmit(), taskHandOff(), taskEdit(), taskCancel(), taskShow(), taskList(), taskWait(), taskApprove(), taskRequestChanges(),
		taskSeat(), taskUnseat(), taskReassign(), taskWake(), taskToken(), taskMove(), taskReevaluate())
}

func taskCreate() *cobra.Command {
	var in api.NewTask
	cmd := &cobra.Command{
		Use: "create TITLE", Short: "Create a task, and print its id", Args: oneArgument("TITLE"),
		Example: `  quorate task create "Add rate limiting" --assignee coder --reviewer security --approver-user admin`,
	}
	flags := cmd.Flags()
	flags.StringVar(&in.ID, "id", "", "the task's `id` (default: generated)")
	flags.String("workflow", "", "the workflow's `id` (default: office-default)")
	flags.StringVar(&in.StepID, "step", "", "the `step` to start at (default: the workflow's start step)")
	flags.StringVar(&in.Assignee, "assignee", "", "the `agent` that does the work")
	labelFlag(cmd, &in.Labels)
	readDescription, readHandoff := descriptionFlags(cmd), handoffFlags(cmd)
	reviewers, approvers := nomineeFlags(cmd, policy.Reviewer), nomineeFlags(cmd, policy.Approver)

	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		handoff, err := readHandoff(ctx, c)
		if err != nil {
			return err
		}
		description, err := readDescription()
		if err != nil {
			return err
		}
		in.Title, in.Description, in.Handoff = args[0], orZero(description), orZero(handoff)
		in.WorkflowID, in.Reviewers, in.Approvers = ifGiven(cmd, "workflow"), reviewers(), approvers()
		task, err := c.CreateTask(ctx, in)
		if err != nil {
			return err
		}
		notef(cmd, "%s", explain.Standing(task))
		return answer(cmd, api.TaskReply{Task: task}, task.ID)
	})
}

// nomineeFlags adds the flags that seat agents and people in a role, and returns what reads them.
func nomineeFlags(cmd *cobra.Command, role policy.Role) func() []api.Nominee {
	agents := cmd.Flags().StringArray(string(role), nil, fmt.Sprintf("seat this `agent` as %s (repeatable)", role))
	people := cmd.Flags().StringArray(string(role)+"-user", nil, fmt.Sprintf("seat this `person` as %s (repeatable)", role))
	return func() (nominees []api.Nominee) {
		for _, id := range *agents {
			nominees = append(nominees, api.Nominee{AgentID: id})
		}
		for _, id := range *people {
			nominees = append(nominees, api.Nominee{UserID: id})
		}
		return nominees
	}
}

func labelFlag(cmd *cobra.Command, labels *[]string) {
	cmd.Flags().StringArrayVar(labels, "label", nil, "add this `label` (repeatable)")
}

// descriptionFlags adds the flags that give a description, and returns what reads them. That gives nil if neither is there.
func descriptionFlags(cmd *cobra.Command) func() (*string, error) {
	cmd.Flags().String("description", "", "the `text` that says what is to be done")
	file := cmd.Flags().String("description-file", "", "read the description from this `file`, or - for standard input")
	cmd.MarkFlagsMutuallyExclusive("description", "description-file")
	return func() (*string, error) {
		if !anyGiven(cmd, "description-file") {
			return ifGiven(cmd, "description"), nil
		}
		data, err := readFile(cmd, *file, limits.MaxTextBytes)
		return new(string(data)), err
	}
}

func orZero[T any](value *T) T { return *cmp.Or(value, new(T)) }

func taskEdit() *cobra.Command {
	var added []string
	cmd := &cobra.Command{
		Use: "edit ID", Short: "Change a task's title, description or labels", Args: oneID,
		Long: `Change a task's title, description or labels.

The title and description are fixed from the first gate on: there, use "quorate task submit". Labels can change until the task ends.`,
	}
	cmd.Flags().String("title", "", "the new `title`")
	readDescription := descriptionFlags(cmd)
	labelFlag(cmd, &added)
	removed := cmd.Flags().StringArray("remove-label", nil, "take this `label` off, which lifts no requirement (repeatable)")
	cmd.MarkFlagsOneRequired("title", "description", "description-file", "label", "remove-label")
	return changesTask(cmd, func(ctx context.Context, c client.Client, task api.Task) (_ api.Task, err error) {
		in := api.TaskEdit{Title: ifGiven(cmd, "title")}
		if in.Description, err = readDescription(); err != nil {
			return api.Task{}, err
		}
		if anyGiven(cmd, "label", "remove-label") {
			kept, absent := without(task.Labels, *removed)
			if len(absent) > 0 {
				return api.Task{}, fmt.Errorf("task %s has no label %q, so nothing was changed; its labels are %q", task.ID, absent[0], task.Labels)
			}
			in.Labels = new(append(kept, added...))
		}
		return c.EditTask(ctx, task.ID, in)
	})
}

// without returns the names that are kept, and those to be removed that were not there. Like the server, it ignores case and Unicode form.
func without(names, removed []string) (kept, absent []string) {
	difference := func(all, others []string) []string {
		folded := map[string]bool{}
		for _, other := range others {
			folded[limits.Fold(other)] = true
		}
		return slices.DeleteFunc(append([]string{}, all...), func(name string) bool { return folded[limits.Fold(name)] })
	}
	return difference(names, removed), difference(removed, names)
}

func taskCancel() *cobra.Command {
	var reason string
	cmd := &cobra.Command{Use: "cancel ID --reason TEXT", Short: "End a task where it stands, with its runs and sessions", Args: oneID}
	reasonFlag(cmd, &reason)
	requireFlags(cmd, "reason")
	return changesTask(cmd, func(ctx context.Context, c client.Client, task api.Task) (api.Task, error) {
		return c.Cancel(ctx, task.ID, reason)
	})
}

func taskMove() *cobra.Command {
	var in api.ManualMove
	cmd := &cobra.Command{Use: "move ID --step STEP", Short: "Move a task by hand", Args: oneID}
	cmd.Flags().StringVar(&in.StepID, "step", "", "the `step` to move to")
	cmd.Flags().StringVar(&in.Reason, "reason", "", "the `text` that says why: needed to go forward over a gate, and feedback on a move back")
	roundFlag(cmd, &in.Round, "the `round` that you saw; if it is over, the move is refused")
	requireFlags(cmd, "step")
	return changesTask(cmd, func(ctx context.Context, c client.Client, task api.Task) (api.Task, error) {
		return c.Move(ctx, task.ID, in)
	})
}

func taskReevaluate() *cobra.Command {
	cmd := &cobra.Command{Use: "reevaluate ID", Short: "Act on a task's verdicts now, even if it has no active session", Args: oneID}
	return changesTask(cmd, func(ctx context.Context, c client.Client, task api.Task) (api.Task, error) {
		return c.Reevaluate(ctx, task.ID)
	})
}
