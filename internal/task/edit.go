package task

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
)

// Edit changes a task's title, description or labels. Those that are nil stay.
type Edit struct {
	Title, Description *string
	Labels             *[]string
}

func (e Edit) apply(c *Change) error {
	texts := NewTexts{Title: e.Title, Description: e.Description}
	if err := cmp.Or(texts.check(), c.checkTextsAreOwn(texts)); err != nil {
		return err
	}
	if e.Labels != nil {
		if err := c.relabel(*e.Labels, false); err != nil {
			return err
		}
	}
	current, err := c.world.Texts(c.Head, c.TextVersions)
	if err != nil || !c.rewrite(texts, current) {
		return err
	}
	err = cmp.Or(c.MayEdit(), c.hasRoomForAuthor(c.actor.Participant))
	c.addDrafter(c.actor.Participant)
	return err
}

// MayEdit refuses to let the title or description change under or after the verdicts on them.
func (t Task) MayEdit() error {
	switch {
	case t.Ended():
		return t.errEnded("its text cannot change")
	case t.Step.IsGate():
		return refusal.Conflict.Errorf("the title and description are under review at step %q; submit the new text, which starts a new round, or move the task back", t.StepID)
	case t.Gating.BehindGate || t.Review.Approved:
		return refusal.Conflict.Errorf("step %q lies past the first gate, where the title and description were judged; submit the new text, which starts a new review", t.StepID)
	}
	return nil
}

// relabel replaces the labels. Those of an ended task change only as it is reopened.
func (c *Change) relabel(labels []string, reopening bool) error {
	if err := c.setLabels(labels); err != nil || slices.Equal(c.Labels, c.Before.Labels) {
		return err
	}
	if c.Ended() && !reopening {
		return c.errEnded("its labels cannot change")
	}
	c.log(Event{Action: TaskEdited, Reason: "labels", From: strings.Join(c.Before.Labels, ", "), To: strings.Join(c.Labels, ", ")})
	return nil
}

func (h *Head) setLabels(labels []string) error {
	tooMany := refusal.Invalid.Errorf("a task has a limit of %d labels, counting those that were taken off", limits.MaxLabels)
	if len(labels) > limits.MaxLabels {
		return tooMany
	}
	var distinct, folded []string
	for _, label := range labels {
		if label = strings.TrimSpace(label); unfitForLabel(label) {
			return refusal.Invalid.Errorf("label %.140q must be one line of 1 to %d characters", label, limits.MaxIDChars)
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

func unfitForLabel(label string) bool {
	label = strings.TrimSpace(label)
	return label == "" || utf8.RuneCountInString(label) > limits.MaxIDChars || strings.ContainsFunc(label, unicode.IsControl)
}
