package task

import (
	"cmp"
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Create starts a task under a free id.
type Create struct {
	Texts Texts
	// With no Workflow, the task has no step.
	Workflow *workflow.Workflow
	// StepID is the workflow's start if it is empty.
	StepID   string
	Assignee string
	Labels   []string
	Nominees []policy.Member
}

func (in Create) apply(c *Change) (err error) {
	requester := ""
	if c.actor.isAgent() {
		if in, err = in.asRequest(); err != nil {
			return err
		}
		requester = c.actor.ID
	}
	if err := in.check(c); err != nil {
		return err
	}
	*c.Head = Head{ID: c.ID, Version: c.Version, FirstVersion: c.Version, CreatedAt: c.now, UpdatedAt: c.now, RoundStartedAt: c.now, Assignee: in.Assignee, Requester: requester}
	if flow := in.Workflow; flow != nil {
		// What comes before the arrival belongs to the first round too.
		c.WorkflowID, c.WorkflowVersion, c.StepID, c.Round = flow.ID, flow.Version, cmp.Or(in.StepID, flow.StartStepID), 1
		c.Task = Of(c.Head, flow)
	}
	if err := cmp.Or(c.checkStep(c.StepID), c.MayPlace(c.actor, c.StepID), c.setLabels(in.Labels), in.checkNames(c)); err != nil {
		return err
	}

	c.log(Event{Action: TaskCreated, To: c.StepID})
	in.writeTexts(c)
	c.noteAssignment(policy.Agent(c.Assignee))
	c.addAuthor(policy.Agent(c.Runner()))
	c.addDrafter(c.actor.Participant)
	if err := in.seatNominees(c); err != nil || in.Workflow == nil {
		return err
	}
	candidates, err := c.prepareFor(c.Task)
	if err != nil {
		return err
	}
	if c.Gating.BehindGate && !c.Step.IsGate() {
		c.Review.override("", c.actor.ID)
		c.submitWork()
	}
	c.Round = 0
	c.arrive(c.Task, ByHand, candidates)
	return nil
}

func (in Create) check(c *Change) error {
	switch err := (NewTexts{&in.Texts.Title, &in.Texts.Description, &in.Texts.Handoff}).check(); {
	case err != nil:
		return err
	case len(in.Nominees) > 2*limits.MaxParticipants:
		return refusal.Invalid.Errorf("a task has a limit of %d participants", limits.MaxParticipants)
	case in.Workflow == nil && (in.StepID != "" || len(in.Nominees) > 0):
		return refusal.Invalid.Errorf("a task with no workflow has no step, reviewers or approvers; name a workflow, or leave them out")
	case c.Before.Exists():
		return refusal.Conflict.Errorf("a task with id %q exists; choose another id, or leave it out", c.ID)
	}
	return checkIDIsNotReserved(c.ID)
}

// checkNames lets a user choose only among registered people, and the agents that an admin has made eligible.
func (in Create) checkNames(c *Change) error {
	var named []policy.Participant
	if in.Assignee != "" {
		named = append(named, policy.Agent(in.Assignee))
	}
	for _, nominee := range in.Nominees {
		named = append(named, nominee.Participant)
	}
	// The step's own participants are read in the same call.
	if err := cmp.Or(checkIDs(named), c.lookUp(append(c.participants(), named...), c.Gating.Everyone.Groups)); err != nil {
		return err
	}
	if err := c.requireKnown(named...); err != nil || c.actor.Admin {
		return err
	}
	for _, nominee := range in.Nominees {
		switch standing := c.roster.Standings[nominee.Participant]; {
		case nominee.Person && !standing.Registered:
			return refusal.Forbidden.Errorf("a user key may name as %s only a registered person, which %q is not; check the spelling, or ask an admin", nominee.Role, nominee.ID)
		case !nominee.Person && !slices.Contains(standing.CastAs, nominee.Role):
			return refusal.Forbidden.Errorf("a user key may name as %s only an agent whose cast_as has that role, which %q is not; ask an admin", nominee.Role, nominee.ID)
		}
	}
	return nil
}

func (in Create) writeTexts(c *Change) {
	c.workChanged()
	c.NewTexts.Title, c.TitleVersion = &in.Texts.Title, c.Version
	c.retitle("", in.Texts.Title)
	if in.Texts.Description != "" {
		c.NewTexts.Description, c.DescriptionVersion = &in.Texts.Description, c.Version
	}
	c.setHandoff(in.Texts.Handoff)
	c.Work.GivenRevision, c.Work.Round = c.Work.Revision, 0
}

func (in Create) seatNominees(c *Change) error {
	for _, nominee := range in.Nominees {
		if slices.ContainsFunc(c.Rows, func(row policy.Seat) bool { return memberOf(row) == nominee }) {
			continue
		}
		if err := c.hasRoomFor(nominee.Participant); err != nil {
			return err
		}
		seat := c.seatGivenTo(nominee, true)
		seat.ForAuthor = seat.ForAuthor || c.actor.Admin && nominee.Participant == c.actor.Participant
		if err := c.checkSeatHasUse(seat); err != nil {
			return err
		}
		c.addSeat(seat, "")
	}
	return nil
}

// Delete empties the head. The history is removed afterwards, from the stream.
type Delete struct{}

func (Delete) apply(c *Change) error {
	texts, err := c.world.Texts(c.Head, TextVersions{TitleVersion: c.TitleVersion})
	if err != nil {
		return err
	}
	c.retitle(texts.Title, "")
	c.log(Event{Action: TaskDeleted, From: texts.Title})
	*c.Head = Head{ID: c.ID, Version: c.Version, FirstVersion: c.FirstVersion, Deleted: true, UpdatedAt: c.now, Events: c.Events, ListingDigest: c.ListingDigest}
	c.Task = Of(c.Head, nil)
	return nil
}
