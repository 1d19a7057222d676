package task

import (
	"cmp"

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
		return refusal.Conflict.Errorf("the title and description are under review at step %q; submit the new text, which starts a new review, or move the task back", t.StepID)
	case t.Gating.BehindGate || t.Review.Approved:
		return refusal.Conflict.Errorf("step %q lies past the first gate, where the title and description were judged; submit the new text, which starts a new review", t.StepID)
	}
	return nil
}

// checkTextsAreOwn refuses new texts for work that is kept elsewhere: an approval of them would release that work, which is unchanged.
func (h *Head) checkTextsAreOwn(texts NewTexts) error {
	switch {
	case texts == NewTexts{}:
	case h.PullRequest != nil:
		return refusal.Conflict.Errorf("the title, description and handoff of task %q come from its pull request; change them at %s", h.ID, h.PullRequest.URL)
	case h.Requester != "":
		return refusal.Conflict.Errorf("task %q is a request of agent %q, which would take a yes for what it asked; reject it, and say what to ask instead", h.ID, h.Requester)
	}
	return nil
}
