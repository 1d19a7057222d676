package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/cli/explain"
)

func taskShow() *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Show a task, why it waits, and what would move it", Args: oneID}
	return remote(cmd, func(ctx context.Context, c client.Client, args []string) error {
		task, err := c.Task(ctx, args[0])
		if err != nil {
			return err
		}
		situation, err := explain.Gather(ctx, c, task)
		if err != nil {
			return err
		}
		decisions, err := client.All(ctx, func(ctx context.Context, page api.Page) (api.DecisionList, error) {
			return c.Decisions(ctx, task.ID, false, page)
		})
		if err != nil {
			return err
		}
		return answer(cmd, map[string]any{"task": task, "runs": situation.Runs, "decisions": decisions, "explanation": situation.Findings()},
			facts(task)+section("Description", quoted(task.Description))+section("Handoff", handoffText(task.Handoff))+
				section("Verdicts", verdictsText(decisions))+section("Where it stands", situation.String()))
	})
}

func facts(task api.Task) string {
	rows := [][]string{{"Task", task.ID}, {"Title", task.Title}}
	if task.WorkflowID != "" {
		rows = append(rows,
			[]string{"Workflow", fmt.Sprintf("%s, version %d", task.WorkflowID, task.WorkflowVersion)},
			[]string{"Step", fmt.Sprintf("%s, round %d, since %s", task.StepID, task.Round, localTime(task.RoundStartedAt))},
			[]string{"State", state(task)})
	}
	rows = append(rows, []string{"Runner", cmp.Or(task.Runner, "none")})
	for _, seat := range task.Seats {
		holder := seat.AgentID
		if seat.UserID != "" {
			holder = seat.UserID + " (a person)"
		}
		holder += " as " + string(seat.Role)
		if seat.Role.Decides() && !seat.DecisionRequired {
			holder += ", optional"
		}
		if seat.SelfReview {
			holder += ", judging its own work"
		}
		rows = append(rows, []string{"Seat", holder})
	}
	return columns(rows...)
}

func section(heading, body string) string {
	if body == "" {
		return ""
	}
	return "\n" + heading + "\n" + body
}

func handoffText(handoff api.Handoff) string {
	text := quoted(handoff.Summary)
	if handoff.URL != "" {
		text += "  Link: " + oneLine(handoff.URL) + "\n"
	}
	if handoff.Revision != "" {
		text += "  Revision: " + oneLine(handoff.Revision) + "\n"
	}
	return text
}

func verdictsText(decisions []api.Decision) string {
	var text strings.Builder
	for _, d := range decisions {
		late := ""
		if d.Late {
			late = " (late, and not counted)"
		}
		fmt.Fprintf(&text, "- %s, round %d: %s by %s as %s%s\n%s", d.StepID, d.Round, oneLine(d.Decision), d.DeciderID, d.Role, late, quoted(d.Comment))
	}
	return text.String()
}
