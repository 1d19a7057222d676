package task

import (
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
)

// Work is what a head knows of the task's texts, without reading them.
type Work struct {
	// Version is the last commit that changed the work: its texts, or whatever a runner's turn may have.
	Version int64 `cbor:"1,keyasint,omitempty"`
	// Round is the round during which it changed, or 0 if it is as it was created.
	Round    int    `cbor:"2,keyasint,omitempty"`
	Revision string `cbor:"3,keyasint,omitempty"`
	// GivenRevision is the last that came from outside: at creation, or by a Submit.
	GivenRevision string `cbor:"4,keyasint,omitempty"`
	// PathsTrusted means that an admin listed the handoff's paths, and that the work has not changed since.
	PathsTrusted bool        `cbor:"5,keyasint,omitempty"`
	Paths        []GatePaths `cbor:"6,keyasint,omitempty"`
	// HandoffGiven means that the handoff came from outside too.
	HandoffGiven bool `cbor:"7,keyasint,omitempty"`
}

// GatePaths is what trusted paths mean to the requirements of one gate.
type GatePaths struct {
	StepID  string             `cbor:"1,keyasint"`
	Matches []policy.PathMatch `cbor:"2,keyasint"`
}

func (c *Change) workChanged() { c.Work.Version, c.Work.Round = c.Version, c.Round }

// rewrite stores the texts that differ from the current ones, and reports whether any did. The trail keeps those that they replace.
func (c *Change) rewrite(texts NewTexts, current Texts) bool {
	if title := texts.Title; title != nil && *title != current.Title {
		c.NewTexts.Title, c.TitleVersion = title, c.Version
		c.log(Event{Action: TaskEdited, Reason: "title", From: current.Title, To: *title})
		c.retitle(current.Title, *title)
		c.workChanged()
	}
	if description := texts.Description; description != nil && *description != current.Description {
		c.NewTexts.Description, c.DescriptionVersion = description, c.Version
		c.log(Event{Action: TaskEdited, Reason: "description", From: current.Description, To: *description})
		c.workChanged()
	}
	// The paths that an admin listed say nothing of what someone else has made of the work since.
	if c.Work.Version == c.Version && !c.actor.Admin {
		c.matchPaths(nil, false)
	}
	if handoff := texts.Handoff; handoff != nil && !handoff.equal(current.Handoff) {
		c.setHandoff(*handoff)
	}
	return c.Work.Version == c.Version
}

// setHandoff replaces the handoff, which makes an author of whoever gave one.
func (c *Change) setHandoff(handoff Handoff) {
	c.workChanged()
	c.HandoffVersion, c.Work.Revision, c.Work.HandoffGiven = 0, handoff.Revision, c.actor.Token == nil
	c.matchPaths(handoff.Paths, c.actor.Admin)
	if handoff.IsZero() {
		return
	}
	c.NewTexts.Handoff, c.HandoffVersion = &handoff, c.Version
	c.addAuthor(c.actor.Participant)
	// The paths could fill an entry, and are kept with the handoff itself.
	c.log(Event{Action: HandoffRecorded, Handoff: &Handoff{Summary: handoff.Summary, URL: handoff.URL, Revision: handoff.Revision}})
}

// matchPaths judges the changed paths for every gate at once. An author could leave out the path that calls for a review, so only trusted ones count.
func (c *Change) matchPaths(paths []string, trusted bool) {
	if c.Work.PathsTrusted, c.Work.Paths = trusted && len(paths) > 0, nil; !c.Work.PathsTrusted {
		return
	}
	clean := pathsToMatch(paths)
	for _, stepID := range c.Workflow.StepIDs() {
		for _, guard := range c.Workflow.Gating(stepID).Guards {
			if matches := guard.Requires.MatchPaths(clean); len(matches) > 0 {
				c.Work.Paths = append(c.Work.Paths, GatePaths{stepID, matches})
			}
		}
	}
	c.Work.shortenMatches()
}

// KeptPathBytes bounds the paths and patterns in a head, and shownPathBytes each of them. They are kept only to be shown.
const KeptPathBytes, shownPathBytes = 12 << 10, 200

func (w *Work) shortenMatches() {
	var texts []*string
	for _, gate := range w.Paths {
		for i := range gate.Matches {
			match := &gate.Matches[i]
			texts = append(texts, &match.Path, &match.Pattern, &match.OtherPath)
		}
	}
	texts = slices.DeleteFunc(texts, func(text *string) bool { return *text == "" })
	for _, text := range texts {
		*text = limits.Shorten(*text, min(shownPathBytes, KeptPathBytes/len(texts)))
	}
}

func (t Task) pathMatches() []policy.PathMatch {
	if gate := find(t.Work.Paths, func(gate *GatePaths) bool { return gate.StepID == t.Step.ID }); gate != nil {
		return gate.Matches
	}
	return nil
}
