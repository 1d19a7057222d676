package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/workflow/file"
)

func workflowCommand() *cobra.Command {
	return group("workflow", "Check, push and migrate workflows", workflowCheck(), workflowPush(), workflowList(), workflowMigrate(), workflowSchema())
}

func workflowCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use: "check FILE", Short: "Report a workflow file's faults, with no server", Args: oneArgument("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			data, err := readFile(cmd, args[0], limits.MaxWorkflowBytes)
			if err != nil {
				return err
			}
			parsed, err := file.Parse(data, false)
			if err != nil {
				return reportFaults(cmd, args[0], err)
			}
			reportWarnings(cmd, args[0], parsed.Warnings)
			var text strings.Builder
			for _, flow := range parsed.Workflows {
				var steps []string
				for _, step := range flow.Steps {
					if step.IsGate() {
						step.ID += " (gate)"
					}
					steps = append(steps, step.ID)
				}
				fmt.Fprintf(&text, "%s is valid: %s\n", flow.ID, strings.Join(steps, ", "))
			}
			return answer(cmd, map[string]any{"workflows": parsed.Workflows, "warnings": append([]string{}, parsed.Warnings...)}, text.String())
		},
	}
	jsonFlag(cmd)
	return cmd
}

func workflowSchema() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Short: "Print the JSON Schema of a workflow file, for editors", Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error { return writeLines(cmd.OutOrStdout(), string(file.Schema())) },
	}
}

func workflowPush() *cobra.Command {
	cmd := &cobra.Command{Use: "push FILE", Short: "Store a file's workflows as new versions", Args: oneArgument("FILE")}
	force := cmd.Flags().Bool("force", false, "store faulty guards too; they never fire")
	dryRun := cmd.Flags().Bool("dry-run", false, "say what would be stored, and store nothing")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		data, err := readFile(cmd, args[0], limits.MaxWorkflowBytes)
		if err != nil {
			return err
		}
		pushed, err := c.PushWorkflows(ctx, data, *dryRun, *force)
		if err != nil {
			return reportFaults(cmd, args[0], err)
		}
		reportWarnings(cmd, args[0], pushed.Warnings)
		format := "%s is at version %d.\n"
		if *dryRun {
			format = "%s would be at version %d. Nothing was stored.\n"
		}
		var text strings.Builder
		for _, flow := range pushed.Workflows {
			fmt.Fprintf(&text, format, flow.ID, flow.Version)
		}
		return answer(cmd, pushed, text.String())
	})
}

// reportFaults lists a refused file's faults as compilers do, so that editors can jump to them.
func reportFaults(cmd *cobra.Command, path string, err error) error {
	refused, ok := errors.AsType[*refusal.Error](err)
	if !ok || len(refused.Problems) == 0 {
		return err
	}
	for _, problem := range refused.Problems {
		if problem.Line == 0 {
			notef(cmd, "%s: %s", path, problem.Message)
		} else {
			notef(cmd, "%s:%d: %s", path, problem.Line, problem.Message)
		}
	}
	return errors.Join(answer(cmd, refused, ""), fmt.Errorf("%s is refused", path))
}

var linePrefix = regexp.MustCompile(`^line (\d+): `)

func reportWarnings(cmd *cobra.Command, path string, warnings []string) {
	for _, warning := range warnings {
		if line := linePrefix.FindStringSubmatch(warning); line != nil {
			notef(cmd, "%s:%s: warning: %s", path, line[1], warning[len(line[0]):])
		} else {
			notef(cmd, "%s: warning: %s", path, warning)
		}
	}
}

func workflowList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the workflows, at their latest versions", Args: noArguments}
	return remote(cmd, func(ctx context.Context, c client.Client, _ []string) error {
		flows, err := client.All(ctx, c.Workflows)
		if err != nil {
			return err
		}
		return answerList(cmd, "workflows", flows, []string{"ID", "VERSION", "NAME"}, func(flow api.WorkflowVersion) []string {
			return []string{flow.ID, strconv.Itoa(flow.Version), flow.Name}
		})
	})
}

func workflowMigrate() *cobra.Command {
	cmd := &cobra.Command{Use: "migrate ID", Short: "Bring a workflow's tasks to its latest version", Args: oneID}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		total := api.Migration{Migrated: []string{}, LeftBehind: []api.Straggler{}}
		for page, err := range client.Pages(limits.DefaultPageSize, func(page api.Page) (api.Migration, error) { return c.Migrate(ctx, args[0], false, page) }) {
			if err != nil && len(total.Migrated) > 0 {
				return fmt.Errorf("stopped after %d tasks, and it is safe to run this again: %w", len(total.Migrated), err)
			} else if err != nil {
				return err
			}
			total.Version = page.Version
			total.Migrated, total.LeftBehind = append(total.Migrated, page.Migrated...), append(total.LeftBehind, page.LeftBehind...)
		}
		var text strings.Builder
		fmt.Fprintf(&text, "Tasks brought to version %d: %d. Left behind: %d.\n", total.Version, len(total.Migrated), len(total.LeftBehind))
		for _, straggler := range total.LeftBehind {
			fmt.Fprintf(&text, "- %s is at step %s, which that version lacks. Move it, and migrate again.\n", straggler.TaskID, straggler.StepID)
		}
		return answer(cmd, total, text.String())
	})
}
