package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/cli/client"
)

func taskList() *cobra.Command {
	var filter api.TaskFilter
	cmd := &cobra.Command{Use: "list", Short: "List or search tasks, open ones first", Args: noArguments}
	flags := cmd.Flags()
	flags.StringVar(&filter.WorkflowID, "workflow", "", "only tasks of this `workflow`")
	flags.StringVar(&filter.StepID, "step", "", "only tasks at this `step`")
	flags.StringVar(&filter.State, "state", "", "only tasks in this `state`: clear, awaiting or stuck")
	flags.StringVar(&filter.WaitingOn, "waiting-on", "", "only tasks that await this `person`, by name or through a group")
	mine := flags.Bool("waiting-on-me", false, "only tasks that await you, by name or through a group")
	cmd.MarkFlagsMutuallyExclusive("waiting-on", "waiting-on-me")
	flags.StringVar(&filter.Attention, "attention", "", "only tasks that need attention, or that have this `code`")
	flags.Lookup("attention").NoOptDefVal = "true"
	flags.StringVar(&filter.Query, "search", "", "only tasks whose title has all of these `words`, or whose id this is")
	flags.StringVar(&filter.Label, "label", "", "only tasks that have this `label`")
	flags.StringVar(&filter.Outcome, "outcome", "", "only tasks with this `outcome`: open, ended, released, overridden, rejected or cancelled")
	limit := flags.Uint("limit", limits.DefaultPageSize, "list at most this `number`, or 0 for all")

	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		if *mine {
			me, err := c.Me(ctx)
			if err != nil {
				return err
			}
			filter.WaitingOn = me.Subject
		}
		filter.Brief = !wantsJSON(cmd)
		tasks, most := []api.Task{}, int(*limit)
		for page, err := range client.Pages(0, func(page api.Page) (api.TaskList, error) { return c.Tasks(ctx, filter, page) }) {
			if err != nil {
				return err
			}
			if tasks = append(tasks, page.Tasks...); most > 0 && len(tasks) > most {
				tasks = tasks[:most]
				notef(cmd, "These are the first %d. For all, add --limit 0.", most)
				break
			}
		}
		return answerList(cmd, "tasks", tasks, []string{"ID", "STEP", "STATE", "WAITING ON", "TITLE"}, func(task api.Task) []string {
			var awaited []string
			for _, who := range task.Quorum.WaitingOn {
				awaited = append(awaited, who.Participant)
			}
			for _, group := range task.Quorum.WaitingOnGroups {
				awaited = append(awaited, "group "+group)
			}
			return []string{task.ID, cell(task.StepID), state(task), cell(awaited...), task.Title}
		})
	})
}

// state sums a task up: its outcome if it has one, else its gate's state, and whatever needs a look.
func state(task api.Task) string {
	words := []string{cmp.Or(string(task.Outcome), string(task.Quorum.State))}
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
