package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
		decisions, err := client.All(ctx, func(ctx context.Context, page api.Page) (api.DecisionList, error) {
			return c.Decisions(ctx, task.ID, false, page)
		})
		if err != nil {
			return err
		}
		// The task may have moved on between the reads.
		decisions = slices.DeleteFunc(decisions, func(d api.Decision) bool { return d.Round > task.Round })
		if !wantsJSON(cmd) {
			return answer(cmd, nil, workText(task)+verdictSections(decisions, task.Round)+
				section("Requirements", explain.Requirements(task.Quorum.Requirements))+section("Where it stands", explain.Findings(task).String()))
		}
		runs, err := client.All(ctx, func(ctx context.Context, page api.Page) (api.RunList, error) { return c.Runs(ctx, task.ID, page) })
		if err != nil {
			return err
		}
		runs = slices.DeleteFunc(runs, func(run api.Run) bool { return run.Round != task.Round })
		return answer(cmd, map[string]any{"task": task, "runs": runs, "decisions": decisions, "explanation": explain.Findings(task)}, "")
	})
}

// workText is all that an approver judges.
func workText(task api.Task) string {
	return facts(task) + section("Description", quoted(task.Description)) + section("Handoff", handoffText(task.Handoff))
}

func facts(task api.Task) string {
	rows := [][]string{{"Task", task.ID}, {"Title", task.Title}}
	add := func(name string, values ...string) {
		if value := strings.Join(values, ", "); value != "" {
			rows = append(rows, []string{name, value})
		}
	}
	if task.WorkflowID != "" {
		add("Workflow", fmt.Sprintf("%s, version %d", task.WorkflowID, task.WorkflowVersion))
		add("Step", task.StepID, "since "+localTime(task.RoundStartedAt))
	}
	if task.Outcome == "" {
		add("State", state(task))
	} else {
		add("Outcome", state(task))
	}
	add("Release", releaseFacts(task.Release)...)
	add("Work", submissionFacts(task.Submission)...)
	add("Labels", task.Labels...)
	var authors []string
	for _, author := range task.Authors {
		authors = append(authors, partyName(author))
	}
	add("Authors", authors...)
	add("Runner", cmp.Or(task.Runner, "none"))
	for _, seat := range task.Seats {
		add("Seat", seatFacts(seat)...)
	}
	return columns(rows...)
}

func releaseFacts(release *api.Release) (facts []string) {
	if release == nil {
		return nil
	}
	if release.Revision != "" {
		facts = append(facts, fmt.Sprintf("revision %q", release.Revision))
	}
	facts = append(facts, "at "+localTime(release.At))
	if release.OverriddenBy != "" {
		facts = append(facts, "overridden by "+release.OverriddenBy)
	}
	if len(release.ApprovedBy) > 0 {
		facts = append(facts, "approved by "+strings.Join(release.ApprovedBy, ", "))
	}
	return facts
}

func submissionFacts(submission api.Submission) []string {
	if submission.Number == 0 {
		return nil
	}
	facts := []string{explain.Submission(submission.Number)}
	if submission.Revision != "" {
		facts = append(facts, fmt.Sprintf("revision %q", submission.Revision))
	}
	if submission.Rejected {
		facts = append(facts, "rejected")
	}
	if submission.Reworked {
		facts = append(facts, "changed since")
	}
	return facts
}

func seatFacts(seat api.Seat) []string {
	facts := []string{partyName(seat.Party) + " as " + string(seat.Role)}
	if seat.Role.Decides() && !seat.DecisionRequired {
		facts = append(facts, "optional")
	}
	if seat.SelfReview {
		facts = append(facts, "an author")
	}
	return facts
}

func partyName(party api.Party) string {
	if party.UserID != "" {
		return party.UserID + " (a person)"
	}
	return party.AgentID + " (an agent)"
}

func section(heading, body string) string {
	if body == "" {
		return ""
	}
	return "\n" + heading + "\n" + body
}

func handoffText(handoff api.Handoff) string {
	text := quoted(handoff.Summary)
	for _, field := range [][2]string{{"Link", handoff.URL}, {"Revision", handoff.Revision}, {"Paths", firstFew(handoff.Paths)}} {
		if field[1] != "" {
			text += "  " + field[0] + ": " + explain.OneLine(field[1]) + "\n"
		}
	}
	return text
}

// verdictSections sets apart the verdicts from before the task came to its step, which may be about other work.
func verdictSections(decisions []api.Decision, round int) string {
	var earlier, present strings.Builder
	for _, d := range decisions {
		text, remark := &present, ""
		if d.Round < round {
			text = &earlier
		}
		if d.Late {
			remark = " (late, and not counted)"
		} else if !d.Counted {
			remark = " (not counted)"
		}
		fmt.Fprintf(text, "- %s, %s: %s by %s as %s%s\n%s", d.StepID, localTime(d.CreatedAt), explain.OneLine(d.Decision), d.DeciderID, d.Role, remark, quoted(d.Comment))
	}
	return section("Earlier verdicts", earlier.String()) + section("Verdicts", present.String())
}
