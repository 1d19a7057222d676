package task

import (
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Actor is who gives a command, as the rules know them. Which kinds of credential may give it at all is checked before.
type Actor struct {
	policy.Participant
	Admin bool
	// KeyID is only for the record.
	KeyID string
	// Token is nil for a key.
	Token *Token
}

// Token is what the rules need of a session token or a run token.
type Token struct {
	ID, SessionID string
	// IssuedVersion is the task's version when the token was issued.
	IssuedVersion int64
	// A run token is also tied to one attempt at one run of one round.
	RunID          string
	Attempt, Round int
}

func (a Actor) isAgent() bool { return a.ID != "" && !a.Person }

func (a Actor) hasRunToken() bool { return a.Token != nil && a.Token.RunID != "" }

// Authorize refuses an agent that takes no part in the task. People's keys reach every task.
func (t Task) Authorize(actor Actor, world World) error {
	switch {
	case actor.Token != nil && t.SessionByID(actor.Token.SessionID) == nil:
		return ErrSessionEnded
	case actor.hasRunToken():
		_, err := t.RunOf(actor.Token, world)
		return err
	case actor.Token == nil && actor.isAgent() && !t.takesPart(actor.Participant):
		return refusal.Forbidden.Errorf("agent %q is not a participant of task %q; ask an admin to seat it", actor.ID, t.ID)
	}
	return nil
}

// The refusals of a token that was good once.
var (
	ErrSessionEnded = refusal.Unauthenticated.Errorf("this token's session has ended; open a new session, or claim a run")
	ErrLeaseLost    = refusal.Unauthenticated.Errorf("this token's lease on its run is over: it expired, timed out or was given back; stop work on it, and claim again")
)

// takesPart reports whether the task has, or will have, a use for the participant.
func (t Task) takesPart(p policy.Participant) bool {
	return t.isRunner(p) || t.isRequester(p) || t.wakesByName(p) || slices.Contains(t.awaitedAuthors(), p) ||
		find(t.Rows, func(row *policy.Seat) bool { return row.Holder == p }) != nil ||
		find(t.Runs, func(run *Run) bool { return run.Holder == p && run.Status != Cancelled }) != nil ||
		t.inTemplate(func(seat policy.Member) bool { return seat.Participant == p })
}

// inTemplate reports whether any step gives a matching seat that the task has not masked.
func (t Task) inTemplate(match func(policy.Member) bool) bool {
	return find(t.Workflow.Steps, func(step *workflow.Step) bool {
		return slices.ContainsFunc(t.at(step.ID).templateRows(anyone), func(row policy.Seat) bool { return match(memberOf(row)) })
	}) != nil
}

// MayPlace refuses to let a user key put a task where only a gate should.
func (t Task) MayPlace(actor Actor, stepID string) error {
	if !actor.Admin && t.Workflow.Gating(stepID).BehindGate {
		return refusal.Forbidden.Errorf("step %q lies past the workflow's first gate; let the verdicts move the task, or ask an admin", stepID)
	}
	if t.at(stepID).Step.IsGate() || t.PullRequest != nil && t.PullRequest.State.Over() {
		return t.MayRejudge(actor)
	}
	return nil
}

// MaySeat keeps the deciding seats in admins' hands.
func (a Actor) MaySeat(role policy.Role) error {
	switch {
	case !role.Seated():
		return refusal.Invalid.Errorf("role %.40q has no seats; use reviewer, approver, watcher or collaborator", role)
	case role.Decides() && !a.Admin:
		return refusal.Forbidden.Errorf("a user key may not change who decides on a task; use an admin key")
	}
	return nil
}

// mayActFor keeps an agent to its own session.
func (a Actor) mayActFor(holder policy.Participant) error {
	if a.isAgent() && a.Participant != holder {
		return refusal.Forbidden.Errorf("agent %q may use only its own session", a.ID)
	}
	return nil
}
