package task

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
)

func (h *Head) setLabels(labels []string) error {
	tooMany := refusal.Invalid.Errorf("a task has a limit of %d labels, counting those that were taken off", limits.MaxLabels)
	if len(labels) > limits.MaxLabels {
		return tooMany
	}
	var distinct, folded []string
	for _, label := range labels {
		if label = strings.TrimSpace(label); unfitForLabel(label) {
			return refusal.Invalid.Errorf("label %.140q must be one line of 1 to %d characters, with no comma; give each label by itself", label, limits.MaxIDChars)
		}
		if key := limits.Fold(label); !slices.Contains(folded, key) {
			distinct, folded = append(distinct, label), append(folded, key)
		}
	}
	if h.Labels, h.LabelsEver = distinct, including(h.LabelsEver, folded...); len(h.LabelsEver) > limits.MaxLabels {
		return tooMany
	}
	if max(len(strings.Join(h.Labels, "")), len(strings.Join(h.LabelsEver, ""))) > limits.MaxAllLabelBytes {
		return refusal.Invalid.Errorf("a task's labels have a limit of %d KiB in all, counting those that were taken off; use shorter ones", limits.MaxAllLabelBytes>>10)
	}
	return nil
}

// unfitForLabel counts a comma, since two labels given as one would call for the requirements of neither.
func unfitForLabel(label string) bool {
	label = strings.TrimSpace(label)
	return label == "" || utf8.RuneCountInString(label) > limits.MaxIDChars || strings.ContainsFunc(label, unicode.IsControl) || strings.Contains(label, ",")
}

// relabel replaces the labels. Unless the caller will have the work judged afresh, it refuses those that come too late to have their effect.
func (c *Change) relabel(labels []string, judgedAfresh bool) error {
	if err := c.setLabels(labels); err != nil {
		return err
	}
	return c.noteLabels(judgedAfresh)
}

// noteLabels is the part of relabel that follows setLabels.
func (c *Change) noteLabels(judgedAfresh bool) error {
	switch gate, requirement := c.missedRequirement(); {
	case slices.Equal(c.Labels, c.Before.Labels):
		return nil
	case judgedAfresh:
	case c.Ended() && c.PullRequest != nil:
		return refusal.Conflict.Errorf("task %q has ended as %s, and takes its labels from its pull request; change them at %s", c.ID, c.End.Outcome, c.PullRequest.URL)
	case c.Ended():
		return refusal.Conflict.Errorf("task %q has ended as %s, so its labels cannot change; submit new work with them to open it again", c.ID, c.End.Outcome)
	case gate != "" && c.PullRequest != nil:
		return refusal.Conflict.Errorf("these labels call for %q at step %q, which the task has passed; add them at %s, which starts a new review", requirement, gate, c.PullRequest.URL)
	case gate != "":
		return refusal.Conflict.Errorf("these labels call for %q at step %q, which the task has passed; submit it with them, which starts a new review", requirement, gate)
	}
	c.log(Event{Action: TaskEdited, Reason: "labels", From: strings.Join(c.Before.Labels, ", "), To: strings.Join(c.Labels, ", ")})
	return nil
}

// missedRequirement names a requirement that the change's new labels call for at a gate which the task has passed, if there is one.
func (c *Change) missedRequirement() (gate, requirement string) {
	if !c.Gating.BehindGate || c.End.Outcome == OutcomeRejected || slices.Equal(c.LabelsEver, c.Before.LabelsEver) {
		return "", ""
	}
	for _, visit := range c.Visits {
		if c.Workflow.Position(visit.StepID) >= c.Workflow.Position(c.StepID) || visit.StepID == c.Review.SentAwayBy {
			continue
		}
		before := c.Before.at(visit.StepID).evaluate(c.now)
		for i, after := range c.at(visit.StepID).evaluate(c.now) {
			if added := after.AddedSince(&before[i]); added != nil {
				return visit.StepID, added.Name
			}
		}
	}
	return "", ""
}
