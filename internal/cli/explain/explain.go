// Package explain says in plain words why a task stands where it does, and what would move it.
package explain

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

// Finding is one fact about a task, with the commands that act on it.
type Finding struct {
	Text     string   `json:"text"`
	Remedies []string `json:"remedies,omitempty"`
}

// Situation is all that an explanation rests on.
type Situation struct {
	Task api.Task  `json:"task"`
	Runs []api.Run `json:"runs"`
}

// Gather reads the rest of a task's situation.
func Gather(ctx context.Context, c client.Client, task api.Task) (Situation, error) {
	runs, err := client.All(ctx, func(ctx context.Context, page api.Page) (api.RunList, error) {
		return c.Runs(ctx, task.ID, page)
	})
	// The task may have moved on between the two reads.
	s := Situation{Task: task, Runs: slices.DeleteFunc(runs, func(run api.Run) bool { return run.Round != task.Round })}
	return s, err
}

// Findings explains the task, most pressing first.
func (s Situation) Findings() []Finding {
	if s.Task.WorkflowID == "" {
		return []Finding{{Text: "It has no workflow, so it has no step to leave."}}
	}
	return slices.Concat(s.stuck(), s.attention(), s.queue(), s.gate(), s.awaited(), s.otherRuns())
}

// String lists the findings, each with its commands below it.
func (s Situation) String() string {
	var text strings.Builder
	for _, finding := range s.Findings() {
		fmt.Fprintf(&text, "- %s\n", finding.Text)
		for _, remedy := range finding.Remedies {
			fmt.Fprintf(&text, "    %s\n", remedy)
		}
	}
	return text.String()
}

func found(text string, remedies ...string) Finding { return Finding{text, remedies} }

// command spells a task command that can be pasted into a shell. Words in capitals are for the user to fill in.
func (s Situation) command(verb string, flags ...string) string {
	if strings.HasPrefix(s.Task.ID, "-") {
		return Command(slices.Concat([]string{"task", verb}, flags, []string{"--", s.Task.ID})...)
	}
	return Command(slices.Concat([]string{"task", verb, s.Task.ID}, flags)...)
}

// Command spells a command line of quorate.
func Command(words ...string) string { return "quorate " + shellescape.QuoteCommand(words) }
