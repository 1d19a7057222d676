// Package explain lays out for a terminal what the server says of a task, and turns its remedies into commands.
package explain

import (
	"fmt"
	"strings"

	"quorate/internal/api"
)

// Finding is one of the server's findings, with the commands that act on it.
type Finding struct {
	Code     string   `json:"code"`
	Text     string   `json:"text"`
	Remedies []string `json:"remedies,omitempty"`
	// labels has the server's words for each of the remedies.
	labels []string
}

// Explanation is why a task stands where it does, most pressing first.
type Explanation []Finding

// Findings returns the findings of a task's snapshot.
func Findings(task api.Task) Explanation {
	findings := make(Explanation, len(task.Quorum.Findings))
	for i, found := range task.Quorum.Findings {
		finding := Finding{Code: found.Code, Text: found.Message}
		for _, remedy := range found.Remedies {
			for _, command := range commands(task, remedy) {
				finding.Remedies, finding.labels = append(finding.Remedies, command), append(finding.labels, remedy.Label)
			}
		}
		findings[i] = finding
	}
	return findings
}

// String lists the findings, each with its remedies below it. A command has its line to itself, so that the line can be pasted.
func (e Explanation) String() string {
	var text strings.Builder
	for _, finding := range e {
		fmt.Fprintf(&text, "- %s\n", OneLine(finding.Text))
		for i, command := range finding.Remedies {
			if i == 0 || finding.labels[i] != finding.labels[i-1] {
				fmt.Fprintf(&text, "    %s:\n", OneLine(finding.labels[i]))
			}
			fmt.Fprintf(&text, "      %s\n", command)
		}
	}
	return text.String()
}

// Standing says where a task is, and why.
func Standing(task api.Task) string {
	position := "is at step " + task.StepID
	switch {
	case task.Outcome != "":
		position += ", and has ended as " + string(task.Outcome)
	case task.StepID == "":
		position = "is at no step"
	case task.Submission.Number > 1:
		position += " (" + Submission(task.Submission.Number) + ")"
	}
	return fmt.Sprintf("Task %s %s.\n%s", task.ID, position, Findings(task))
}

var ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")

// Submission names a submission by its number, as in "second submission".
func Submission(number int) string {
	if number < 1 || number > len(ordinals) {
		return fmt.Sprintf("submission %d", number)
	}
	return ordinals[number-1] + " submission"
}
