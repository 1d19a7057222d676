package task

import (
	"cmp"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Texts is a task's free text. Each part is stored under the version that wrote it, and never changes.
type Texts struct {
	Title       string  `cbor:"1,keyasint,omitempty"`
	Description string  `cbor:"2,keyasint,omitempty"`
	Handoff     Handoff `cbor:"3,keyasint,omitzero"`
}

// Handoff is the stored form of an api.Handoff.
type Handoff struct {
	Summary  string `cbor:"1,keyasint,omitempty"`
	URL      string `cbor:"2,keyasint,omitempty"`
	Revision string `cbor:"3,keyasint,omitempty"`
}

// Edit changes the title or the description.
func (c *Change) Edit(in api.TaskEdit, current Texts) error {
	if in.Title != nil && *in.Title != current.Title {
		if err := limits.CheckTitle("title", *in.Title); err != nil {
			return err
		}
		c.Texts.Title, c.TitleAt = *in.Title, c.Version
		c.log(Event{Action: TaskEdited, Reason: "title"})
	}
	if in.Description != nil && *in.Description != current.Description {
		if err := limits.CheckText("description", *in.Description); err != nil {
			return err
		}
		if c.Step.IsGate() {
			return refusal.Conflict.Errorf("the description is under review at step %q; move the task back before you edit it", c.StepID)
		}
		c.Texts.Description, c.DescriptionAt = *in.Description, c.Version
		c.log(Event{Action: TaskEdited, Reason: "description"})
	}
	return nil
}

func checkHandoff(handoff api.Handoff) error {
	var tooLong error
	if len(handoff.URL) > limits.MaxLinkBytes || len(handoff.Revision) > limits.MaxLinkBytes {
		tooLong = refusal.Invalid.Errorf("a handoff's url and revision have a limit of %d bytes each", limits.MaxLinkBytes)
	}
	return cmp.Or(limits.CheckText("the handoff's summary", handoff.Summary), tooLong)
}

// beingJudged reports whether anyone at a gate has voted on the handoff, or has been given it to review.
func (t Task) beingJudged() bool {
	reviewing := func(run *Run) bool { return run.Role.Decides() && run.Attempt > 0 }
	return t.Step.IsGate() && (len(t.Ballots) > 0 || find(t.Runs, reviewing) != nil)
}

// passedReview reports whether a gate has let the handoff through, to a step that asks for no more work.
func (t Task) passedReview() bool {
	sentBack := t.FeedbackRound != 0 && t.FeedbackRound == t.Round-1
	asksForWork := sentBack || t.wakes(policy.Runner) || t.wakesByName(policy.Agent(t.Runner()))
	return t.StepID != "" && t.Workflow.Gating(t.StepID).BehindGate && !asksForWork
}

// handOff changes what is under review, at the end of a turn.
func (c *Change) handOff(handoff api.Handoff) error {
	judged := c.beingJudged() || c.passedReview()
	switch {
	case handoff == api.Handoff{}:
		// An earlier turn's handoff describes work that has changed since. The one given at creation stands.
		if !judged && c.HandoffAt != c.Born {
			c.HandoffAt = 0
		}
	case judged:
		return refusal.Conflict.Errorf("the present handoff has been given to reviewers, so it cannot change at step %q; complete the turn without one, or move the task back first", c.StepID)
	default:
		c.recordHandoff(handoff)
	}
	return nil
}

// recordHandoff does nothing with an empty one.
func (c *Change) recordHandoff(handoff api.Handoff) {
	if stored := Handoff(handoff); stored != (Handoff{}) {
		c.Texts.Handoff, c.HandoffAt = stored, c.Version
		c.log(Event{Action: HandoffRecorded, Handoff: &stored})
	}
}
