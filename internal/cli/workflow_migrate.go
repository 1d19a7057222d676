package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/cli/client"
)

func workflowMigrate() *cobra.Command {
	cmd := &cobra.Command{Use: "migrate ID", Short: "Bring a workflow's tasks to its latest version", Args: oneID}
	dryRun := cmd.Flags().Bool("dry-run", false, "say which tasks would be moved or released, and change nothing")
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		total := api.Migration{DryRun: *dryRun, Migrated: []string{}, Moved: []api.MigratedMove{}, Released: []string{}, LeftBehind: []api.Straggler{}}
		for page, err := range client.Pages(limits.DefaultPageSize, func(page api.Page) (api.Migration, error) { return c.Migrate(ctx, args[0], *dryRun, page) }) {
			if err != nil && len(total.Migrated) > 0 && !*dryRun {
				// A second run would not name the tasks that this one has moved.
				notef(cmd, "%s", migrationText(total))
				return fmt.Errorf("stopped after %d tasks, and it is safe to run this again: %w", len(total.Migrated), err)
			} else if err != nil {
				return err
			}
			total.Version = page.Version
			total.Migrated, total.LeftBehind = append(total.Migrated, page.Migrated...), append(total.LeftBehind, page.LeftBehind...)
			total.Moved, total.Released = append(total.Moved, page.Moved...), append(total.Released, page.Released...)
		}
		return answer(cmd, total, migrationText(total))
	})
}

func migrationText(m api.Migration) string {
	brought, moved, ended := "brought", "moved", "ended"
	if m.DryRun {
		brought, moved, ended = "that would be brought", "would move", "would end"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Tasks %s to version %d: %d. Left behind: %d.\n", brought, m.Version, len(m.Migrated), len(m.LeftBehind))
	for _, move := range m.Moved {
		switch {
		case move.Outcome == "" && move.From == move.To:
			fmt.Fprintf(&text, "- %s: %s is no longer an end, which reopens the task.\n", move.TaskID, move.To)
		case move.Outcome == "":
			fmt.Fprintf(&text, "- %s %s from %s to %s.\n", move.TaskID, moved, move.From, move.To)
		case move.From == move.To:
			fmt.Fprintf(&text, "- %s %s at %s as %s.\n", move.TaskID, ended, move.To, move.Outcome)
		default:
			fmt.Fprintf(&text, "- %s %s from %s to %s, and %s as %s.\n", move.TaskID, moved, move.From, move.To, ended, move.Outcome)
		}
	}
	for _, straggler := range m.LeftBehind {
		fmt.Fprintf(&text, "- %s is at step %s, which that version lacks. Move it, and migrate again.\n", straggler.TaskID, straggler.StepID)
	}
	if m.DryRun {
		text.WriteString("Nothing was changed.\n")
	}
	return text.String()
}
