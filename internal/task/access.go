package task

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Authorize refuses an agent that has no business with the task. People's keys reach every task.
func (t Task) Authorize(caller identity.Caller, world World) error {
	switch {
	case caller.Grant != nil:
		return t.honour(caller.Grant, world)
	case caller.Role == api.AgentRole && !t.takesPart(caller.Participant()):
		return refusal.Forbidden.Errorf("agent %q is not a participant of task %q; ask an admin to seat it", caller.Subject, t.ID)
	}
	return nil
}

// honour refuses a token whose session has ended, or whose attempt at a run was given up.
func (t Task) honour(grant *identity.Grant, world World) error {
	if t.sessionByID(grant.SessionID) == nil {
		return refusal.Unauthenticated.Errorf("this token's session has ended; open a new session, or claim a run")
	}
	if grant.RunID == "" {
		return nil
	}
	_, err := t.TurnView(grant, world)
	return err
}

// ErrLeaseLost refuses the token of an attempt whose lease ran out.
var ErrLeaseLost = refusal.Unauthenticated.Errorf("this token's lease on its run has expired; stop work on it, and claim again")

// takesPart reports whether the task has, or will have, a use for the participant.
func (t Task) takesPart(p policy.Participant) bool {
	return t.isRunner(p) ||
		find(t.Rows, func(row *policy.Seat) bool { return row.Holder == p }) != nil ||
		find(t.Runs, func(run *Run) bool { return run.Holder == p && run.Status != api.Cancelled }) != nil ||
		t.inTemplate(func(seat workflow.TemplateSeat) bool { return seat.Holder() == p })
}

// inTemplate reports whether any step has a matching template seat that the task has not masked.
func (t Task) inTemplate(match func(workflow.TemplateSeat) bool) bool {
	return find(t.Workflow.Steps, func(step *workflow.Step) bool {
		return slices.ContainsFunc(step.Seats, func(seat workflow.TemplateSeat) bool { return match(seat) && !t.masked(seat) })
	}) != nil
}

// mayPlace refuses to let a user key put a task where only a gate should.
func (t Task) mayPlace(caller identity.Caller, stepID string) error {
	if caller.Role != api.AdminRole && t.Workflow.Gating(stepID).BehindGate {
		return refusal.Forbidden.Errorf("step %q lies past the workflow's first gate; let the verdicts move the task, or ask an admin", stepID)
	}
	return nil
}

// MaySeat keeps the deciding seats in admins' hands.
func (c *Change) MaySeat(role policy.Role) error {
	if !role.Seated() {
		return refusal.Invalid.Errorf("role %.40q has no seats; use reviewer, approver, watcher or collaborator", role)
	}
	if role.Decides() {
		return identity.Admins.Check(c.caller, "change who decides on a task")
	}
	return nil
}

// MayActFor keeps an agent to its own session.
func (c *Change) MayActFor(holder policy.Participant) error {
	if c.caller.Role == api.AgentRole && c.caller.Participant() != holder {
		return refusal.Forbidden.Errorf("agent %q may use only its own session", c.caller.Subject)
	}
	return nil
}
