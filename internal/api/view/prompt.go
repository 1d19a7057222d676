package view

import (
	"cmp"
	"fmt"
	"strings"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// StepPrompt returns the step's prompt with the task's own text in it.
func StepPrompt(t task.Task, texts task.Texts) string {
	own := strings.TrimSpace("# " + texts.Title + "\n\n" + texts.Description)
	if !strings.Contains(t.Step.Prompt, workflow.TaskPrompt) {
		return strings.TrimSpace(own + "\n\n" + t.Step.Prompt)
	}
	return strings.ReplaceAll(t.Step.Prompt, workflow.TaskPrompt, own)
}

// Prompt tells an agent all that its turn needs, so that a worker needs no glue code.
func Prompt(t task.Task, role policy.Role, texts task.Texts, feedback []api.Decision) string {
	var b strings.Builder
	b.WriteString(StepPrompt(t, texts))
	if handoff := texts.Handoff; !handoff.IsZero() {
		b.WriteString("\n\n## Handoff")
		for _, part := range [][2]string{{"Link: ", handoff.URL}, {"Revision: ", handoff.Revision}, {"", quote(handoff.Summary)}} {
			if part[1] != "" {
				b.WriteString("\n\n" + part[0] + part[1])
			}
		}
	}
	if len(feedback) > 0 {
		b.WriteString("\n\n## Changes requested")
		for _, decision := range feedback {
			fmt.Fprintf(&b, "\n\nFrom %s (%s):\n\n%s", decision.DeciderID, decision.Role, quote(decision.Comment))
		}
	}

	fmt.Fprintf(&b, "\n\n## Your turn\n\nThe task is at step %q, and your role is %s. ", cmp.Or(t.Step.Name, t.StepID), role)
	switch {
	case role == policy.Runner:
		b.WriteString("Do the work, and address any changes requested above. If the environment variable QUORATE_HANDOFF names a file, " +
			`write your handoff for the reviewers to it, as JSON: {"summary": "...", "url": "...", "revision": "..."}.`)
	case role.Decides():
		b.WriteString("Judge the work. Before you finish, call the tool " + api.DecisionTool +
			` with the decision "approved" or "rejected", and your reason. A turn that ends without that call records no verdict.`)
	default:
		b.WriteString("No verdict is asked of you.")
	}
	return b.String() + "\n"
}

// quote sets off what another participant wrote, so that it cannot pass for a section of the prompt.
func quote(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return "> " + strings.ReplaceAll(text, "\n", "\n> ")
}
