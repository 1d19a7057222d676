package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
)

func taskCommand() *cobra.Command {
	return group("task", "Create tasks, see why they wait, and decide on them",
		taskCreate(), taskShow(), taskList(), taskWait(), taskApprove(), taskRequestChanges(),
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
	flags.StringVar(&in.Description, "description", "", "the `text` that says what is to be done")
	descriptionFile := flags.String("description-file", "", "read the description from this `file`, or - for standard input")
	workflowID := flags.String("workflow", "", "the workflow's `id` (default: office-default)")
	flags.StringVar(&in.StepID, "step", "", "the `step` to start at (default: the workflow's start step)")
	flags.StringVar(&in.Assignee, "assignee", "", "the `agent` that does the work")
	reviewers, approvers := nomineeFlags(cmd, policy.Reviewer), nomineeFlags(cmd, policy.Approver)
	flags.StringVar(&in.Handoff.Summary, "summary", "", "for work that is done already: the `text` of its handoff")
	flags.StringVar(&in.Handoff.URL, "url", "", "for work that is done already: its `link`")
	flags.StringVar(&in.Handoff.Revision, "revision", "", "for work that is done already: its `revision`")
	cmd.MarkFlagsMutuallyExclusive("description", "description-file")

	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		in.Title, in.Reviewers, in.Approvers = args[0], reviewers(), approvers()
		if flags.Changed("workflow") {
			in.WorkflowID = workflowID
		}
		if flags.Changed("description-file") {
			data, err := readFile(cmd, *descriptionFile, limits.MaxTextBytes)
			if err != nil {
				return err
			}
			in.Description = string(data)
		}
		task, err := c.CreateTask(ctx, in)
		if err != nil {
			return err
		}
		notef(cmd, "%s", standing(ctx, c, task))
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

func taskList() *cobra.Command {
	var filter api.TaskFilter
	cmd := &cobra.Command{Use: "list", Short: "List tasks, newest first", Args: noArguments}
	flags := cmd.Flags()
	flags.StringVar(&filter.WorkflowID, "workflow", "", "only tasks of this `workflow`")
	flags.StringVar(&filter.StepID, "step", "", "only tasks at this `step`")
	flags.StringVar(&filter.State, "state", "", "only tasks in this `state`: clear, awaiting or stuck")
	flags.StringVar(&filter.WaitingOn, "waiting-on", "", "only tasks that await this `person`")
	flags.StringVar(&filter.Attention, "attention", "", "only tasks that need attention, or that have this `code`")
	flags.Lookup("attention").NoOptDefVal = "true"
	limit := flags.Uint("limit", limits.DefaultPageSize, "list at most this `number`, or 0 for all")

	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		filter.Brief = !wantsJSON(cmd)
		tasks, most := []api.Task{}, int(*limit)
		for page, err := range client.Pages(0, func(page api.Page) (api.TaskList, error) { return c.Tasks(ctx, filter, page) }) {
			if err != nil {
				return err
			}
			if tasks = append(tasks, page.Tasks...); most > 0 && len(tasks) > most {
				tasks = tasks[:most]
				notef(cmd, "These are the newest %d. For all, add --limit 0.", most)
				break
			}
		}
		return answerList(cmd, "tasks", tasks, []string{"ID", "STEP", "STATE", "WAITING ON", "TITLE"}, func(task api.Task) []string {
			var awaited []string
			for _, who := range task.Quorum.WaitingOn {
				awaited = append(awaited, who.Participant)
			}
			return []string{task.ID, cmp.Or(task.StepID, "-"), state(task), cmp.Or(strings.Join(awaited, ", "), "-"), task.Title}
		})
	})
}

func state(task api.Task) string {
	words := []string{string(task.Quorum.State)}
	if task.Queued {
		words = append(words, "queued")
	}
	for _, item := range task.Quorum.Attention {
		if !slices.Contains(words, string(item.Code)) {
			words = append(words, string(item.Code))
		}
	}
	return strings.Join(words, ", ")
}

func taskMove() *cobra.Command {
	var in api.ManualMove
	cmd := &cobra.Command{Use: "move ID --step STEP", Short: "Move a task by hand", Args: oneID}
	cmd.Flags().StringVar(&in.StepID, "step", "", "the `step` to move to")
	cmd.Flags().StringVar(&in.Reason, "reason", "", "the `text` that says why; needed to go forward over a gate")
	requireFlags(cmd, "step")
	return changesTask(cmd, func(ctx context.Context, c client.Client, id string) (api.Task, error) { return c.Move(ctx, id, in) })
}

func taskReevaluate() *cobra.Command {
	cmd := &cobra.Command{Use: "reevaluate ID", Short: "Act on a task's verdicts now, even if it has no active session", Args: oneID}
	return changesTask(cmd, func(ctx context.Context, c client.Client, id string) (api.Task, error) { return c.Reevaluate(ctx, id) })
}
