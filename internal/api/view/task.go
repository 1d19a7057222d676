// Package view fills the wire types from what the rules know. Whatever Quorate says of a task in words is worded here, once.
package view

import (
	"cmp"
	"fmt"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Viewer is whom a view is for, and when.
type Viewer struct {
	task.Actor
	Role api.Role
	// MayVote is whether this kind of credential may, on any task.
	MayVote bool
	// Groups are those of the gate's groups that the viewer is in.
	Groups []string
	Now    task.Instant
}

// Task returns a task as the API shows it.
func Task(t task.Task, texts task.Texts, viewer Viewer) api.Task {
	return api.Task{
		ID: t.ID, Title: texts.Title, Description: texts.Description, Handoff: api.Handoff(texts.Handoff), PullRequest: pullRequest(t.PullRequest),
		WorkflowID: t.WorkflowID, WorkflowVersion: t.WorkflowVersion, StepID: t.StepID, Round: t.Round, Queued: t.Queued(),
		Assignee: t.Assignee, Requester: t.Requester, Runner: t.Runner(), Seats: each(t.Seats(), func(seat policy.Seat) api.Seat { return Seat(t, seat) }),
		Labels: append([]string{}, t.Labels...), Authors: each(t.Authors, api.PartyOf),
		Submission: api.Submission{
			Number: t.Submission.Number, Revision: t.Submission.Revision,
			Rejected: len(t.Review.RejectedBy) > 0, Reworked: t.Submission.Number > 0 && t.HasUnsubmittedWork(),
		},
		GivenRevision: t.Work.GivenRevision, Outcome: api.Outcome(t.End.Outcome), Release: release(t), Quorum: Snapshot(t, viewer),
		CreatedAt: t.CreatedAt.Time(), UpdatedAt: cmp.Or(t.QuietSince, t.UpdatedAt).Time(), RoundStartedAt: t.RoundStartedAt.Time(),
	}
}

func release(t task.Task) *api.Release {
	if !t.End.Outcome.Passes() {
		return nil
	}
	return &api.Release{
		Revision: t.Submission.Revision, Submission: t.Submission.Number, At: t.End.At.Time(),
		ApprovedBy: ids(t.Review.ApprovedBy), OverriddenBy: t.Review.ForcedBy(),
	}
}

// Submitted answers a submission.
func Submitted(c *task.Change, shown api.Task) api.Submitted {
	if c.Entry.Event(task.TaskSubmitted) != nil {
		return api.Submitted{Task: shown, Submitted: true}
	}
	effect := "nothing changed"
	if c.Entry.Event(task.TaskEdited) != nil {
		effect = "only the labels changed"
	}
	return api.Submitted{Task: shown, Note: "This work has been submitted already, so " + effect + ". Only an admin, or one who rejected it, can have it judged again."}
}

// HandedOff answers a runner's word that its work is ready.
func HandedOff(c *task.Change, runner policy.Participant) api.HandedOff {
	if run := c.Runs.Last(policy.Member{Participant: runner, Role: policy.Runner}); run != nil && run.Status == task.Held {
		return api.HandedOff{StepID: c.StepID, Round: c.Round, Pending: true, Note: "Noted. It takes effect when you finish this turn."}
	}
	return api.HandedOff{StepID: c.StepID, Round: c.Round, Note: fmt.Sprintf("Handed off. The task is at step %q.", c.StepID)}
}

// Moves lists the moves that a caller may make by hand.
func Moves(moves []task.PossibleMove) api.MoveList {
	return api.MoveList{Moves: each(moves, func(move task.PossibleMove) api.PossibleMove { return api.PossibleMove(move) })}
}

// Seated answers the claim of a seat.
func Seated(c *task.Change, member policy.Member) api.Seated {
	seated := api.Seated{Outcome: api.Inserted}
	if c.Entry.Event(task.ParticipantClaimed) != nil {
		seated.Outcome = api.Claimed
	} else if c.Before.SeatOf(member) != nil {
		seated.Outcome = api.Unchanged
	}
	if seat := c.SeatOf(member); seat != nil {
		seated.Seat = Seat(c.Task, *seat)
	}
	return seated
}

// Seat returns a seat as the API shows it.
func Seat(t task.Task, seat policy.Seat) api.Seat {
	return api.Seat{
		ID: seat.ID, Role: seat.Role, Party: api.PartyOf(seat.Holder), StepID: seat.StepID,
		DecisionRequired: seat.DecisionRequired, Provenance: seat.Provenance, SelfReview: t.IsAuthor(seat.Holder),
	}
}

// Session returns a session as the API shows it.
func Session(s task.Session) api.Session {
	return api.Session{
		ID: s.ID, Party: api.PartyOf(s.Holder), State: api.SessionState(s.State), Reason: string(s.Reason),
		StartedAt: s.StartedAt.Time(), UpdatedAt: s.UpdatedAt.Time(),
	}
}

// each never returns nil, since an empty list is [] on the wire.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func ids(participants []policy.Participant) []string {
	return each(participants, func(p policy.Participant) string { return p.ID })
}

// JudgedSubmission returns the submission of a round, given its texts.
func JudgedSubmission(t task.Task, round *task.Round, texts task.Texts) *api.JudgedSubmission {
	return &api.JudgedSubmission{
		Number: round.Submission, Round: round.Number, StepID: round.StepID,
		Title: texts.Title, Description: texts.Description, Handoff: api.Handoff(texts.Handoff),
		CompareURL: compareURL(t.PullRequest, texts.Handoff.Revision),
	}
}
