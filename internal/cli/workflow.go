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
	"quorate/internal/api/view"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/workflow"
	"quorate/internal/workflow/file"
)

func workflowCommand() *cobra.Command {
	return group("workflow", "Check, try, push and migrate workflows",
		workflowCheck(), workflowTry(), workflowPush(), workflowList(), workflowGet(), workflowMigrate(), workflowSchema())
}

func workflowCheck() *cobra.Command {
	cmd := &cobra.Command{
		Use: "check FILE", Short: "Report a workflow file's faults, with no server", Args: oneArgument("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			parsed, err := loadWorkflows(cmd, args[0])
			if err != nil {
				return err
			}
			var text strings.Builder
			var flows []api.Workflow
			for _, flow := range parsed.Workflows {
				flows = append(flows, view.Workflow(flow))
				var steps []string
				for _, step := range flow.Steps {
					if step.IsGate() {
						step.ID += " (gate)"
					}
					steps = append(steps, step.ID)
				}
				fmt.Fprintf(&text, "%s is valid: %s\n", flow.ID, strings.Join(steps, ", "))
			}
			return answer(cmd, map[string]any{"workflows": flows, "warnings": append([]string{}, parsed.Warnings...)}, text.String())
		},
	}
	jsonFlag(cmd)
	return cmd
}

// loadWorkflows compiles a file, and reports its faults or warnings.
func loadWorkflows(cmd *cobra.Command, path string) (workflow.File, error) {
	data, err := readFile(cmd, path, limits.MaxWorkflowBytes)
	if err != nil {
		return workflow.File{}, err
	}
	parsed, err := file.Parse(data, false)
	if err != nil {
		return workflow.File{}, reportFaults(cmd, path, err)
	}
	reportWarnings(cmd, path, parsed.Warnings)
	return parsed, nil
}

func workflowSchema() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Short: "Print the JSON Schema of a workflow file, for editors", Args: noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return writeLines(cmd.OutOrStdout(), string(file.Schema()))
		},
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
		return answer(cmd, pushed, pushText(pushed, *dryRun))
	})
}

func pushText(pushed api.Pushed, dryRun bool) string {
	is, replaces, closing := "is", "replaces", ""
	if dryRun {
		is, replaces, closing = "would be", "would replace", "Nothing was stored.\n"
	}
	var text strings.Builder
	for _, flow := range pushed.Workflows {
		fmt.Fprintf(&text, "%s %s at version %d.\n", flow.ID, is, flow.Version)
		for _, old := range pushed.Replaced {
			if old.ID == flow.ID {
				fmt.Fprintf(&text, "  It %s version %d, %q%s. Tasks keep their version until they are migrated.\n", replaces, old.Version, old.Name, origin(old))
			}
		}
	}
	return text.String() + closing
}

func origin(flow api.WorkflowVersion) string {
	if flow.PushedAt.IsZero() {
		return ""
	}
	return fmt.Sprintf(", which %s pushed at %s", flow.Author, localTime(flow.PushedAt))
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
		return answerList(cmd, "workflows", flows, []string{"ID", "VERSION", "NAME", "AUTHOR", "PUSHED"}, func(flow api.WorkflowVersion) []string {
			row := []string{flow.ID, strconv.Itoa(flow.Version), flow.Name, "-", "-"}
			if !flow.PushedAt.IsZero() {
				row[3], row[4] = flow.Author, localTime(flow.PushedAt)
			}
			return row
		})
	})
}

func workflowGet() *cobra.Command {
	cmd := &cobra.Command{Use: "get ID", Short: "Print a workflow's file, as it was pushed", Args: oneID}
	version := cmd.Flags().Int("version", 0, "the version's `number` (default: the latest)")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		if wantsJSON(cmd) {
			flow, err := c.Workflow(ctx, args[0], *version)
			if err != nil {
				return err
			}
			return answer(cmd, api.WorkflowReply{Workflow: flow}, "")
		}
		source, err := c.WorkflowSource(ctx, args[0], *version)
		if err == nil {
			// These are a file's bytes, which must not change on the way.
			_, err = cmd.OutOrStdout().Write(source)
		}
		return err
	})
}
