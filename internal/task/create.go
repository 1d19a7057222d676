package task

import (
	"cmp"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Nomination is a seat asked for at creation.
type Nomination struct {
	Who  policy.Participant
	Role policy.Role
}

// Nominations checks a request for a task, and returns the seats that it asks for.
func Nominations(in api.NewTask) ([]Nomination, error) {
	if err := cmp.Or(limits.CheckTitle("title", in.Title), limits.CheckText("description", in.Description), checkHandoff(in.Handoff)); err != nil {
		return nil, err
	}
	if max(len(in.Reviewers), len(in.Approvers)) > limits.MaxParticipants {
		return nil, refusal.Invalid.Errorf("a task has a limit of %d participants", limits.MaxParticipants)
	}
	nominations := make([]Nomination, 0, len(in.Reviewers)+len(in.Approvers))
	for _, list := range []struct {
		role     policy.Role
		nominees []api.Nominee
	}{{policy.Reviewer, in.Reviewers}, {policy.Approver, in.Approvers}} {
		for _, nominee := range list.nominees {
			who, err := api.Party(nominee).Participant()
			if err != nil {
				return nil, err
			}
			nominations = append(nominations, Nomination{who, list.role})
		}
	}
	return nominations, nil
}

// Create starts a task under a free id. With no workflow, the task has no step.
func (c *Change) Create(in api.NewTask, flow *workflow.Workflow, nominations []Nomination) error {
	if c.Before.Exists() {
		return refusal.Conflict.Errorf("a task with id %q exists; choose another id, or leave it out", c.ID)
	}
	*c.Head = Head{ID: c.ID, Version: c.Version, Born: c.Version, CreatedAt: c.now, UpdatedAt: c.now, RoundStartedAt: c.now, Assignee: in.Assignee}
	c.Texts.Title, c.TitleAt = in.Title, c.Version
	if in.Description != "" {
		c.Texts.Description, c.DescriptionAt = in.Description, c.Version
	}
	c.noteAuthor()

	if flow == nil {
		if in.StepID != "" || len(nominations) > 0 {
			return refusal.Invalid.Errorf("a task with no workflow has no step, reviewers or approvers; name a workflow, or leave them out")
		}
		c.log(Event{Action: TaskCreated})
		c.recordHandoff(in.Handoff)
		return nil
	}

	c.WorkflowID, c.WorkflowVersion, c.StepID = flow.ID, flow.Version, cmp.Or(in.StepID, flow.StartStepID)
	c.Task = Of(c.Head, flow)
	if err := c.checkStep(c.StepID); err != nil {
		return err
	}
	if err := c.mayPlace(c.caller, c.StepID); err != nil {
		return err
	}
	// What comes before the arrival belongs to the first round too.
	c.Round = 1
	c.log(Event{Action: TaskCreated, To: c.StepID})
	c.recordHandoff(in.Handoff)
	if err := c.seatNominees(nominations); err != nil {
		return err
	}
	c.Round = 0
	candidates, err := c.candidatesOnArrival(c.Step)
	if err != nil {
		return err
	}
	c.arrive(c.Step, candidates)
	return nil
}

func (c *Change) seatNominees(nominations []Nomination) error {
	for _, n := range nominations {
		if find(c.Rows, func(row *policy.Seat) bool { return row.Holder == n.Who && row.Role == n.Role }) != nil {
			continue
		}
		if err := c.hasRoomFor(n.Who); err != nil {
			return err
		}
		c.addSeat(n.Who, n.Role, true, policy.Manual)
	}
	return nil
}

// Delete empties the head. Its history is removed afterwards, from the stream.
func (c *Change) Delete() {
	c.log(Event{Action: TaskDeleted})
	*c.Head = Head{ID: c.ID, Version: c.Version, Born: c.Born, Deleted: true, UpdatedAt: c.now, Events: c.Events, ListingDigest: c.ListingDigest}
	c.Task = Of(c.Head, nil)
}
