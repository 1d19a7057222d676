package task

import (
	"cmp"
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Wake asks a participant for another turn. It sets their approval aside, and lifts any hold.
type Wake struct {
	Who    policy.Participant
	Reason string
}

func (w Wake) apply(c *Change) error {
	if err := cmp.Or(c.requireStep("be woken for it"), limits.CheckText("reason", w.Reason), c.requireKnown(w.Who)); err != nil {
		return err
	}
	if err := c.MayWake(w.Who); err != nil {
		return err
	}
	member := policy.Member{Participant: w.Who, Role: c.RoleNow(w.Who)}
	if member.Role.Decides() && c.setAside(w.Who, "requested") {
		// The turn in which it approved is over, though its worker may not have said so yet.
		if last := c.Runs.Last(member); last != nil {
			c.endRun(last, Finished, "")
			c.restSession(w.Who)
		}
	}
	logged := len(c.Entry.Events)
	if c.askAgain(member); len(c.Entry.Events) > logged {
		c.Entry.Events[len(c.Entry.Events)-1].Comment = w.Reason
	}
	c.Woken = RunInRound{*c.Runs.Last(member), c.StepID, c.Round}
	if c.AwaitsAdmission() {
		c.PullRequest.Admitted = true
	}
	if c.OnHold {
		c.liftHold()
	}
	return nil
}

// MayWake refuses to queue a run that could lead to nothing.
func (t Task) MayWake(p policy.Participant) error {
	switch {
	case t.RoleNow(p) == "":
		return refusal.Invalid.Errorf("%q is neither the runner of task %q nor seated on it; assign or seat it first", p.ID, t.ID)
	case t.cancelledHere():
		return t.errEnded("nobody is woken for it")
	case t.Queued():
		return refusal.Conflict.Errorf("task %q waits for room at step %q; its runs are queued once it is admitted", t.ID, t.StepID)
	}
	return nil
}

// setAside stops a decider's approval from counting, for good, and reports whether there was one.
func (c *Change) setAside(p policy.Participant, reason string) bool {
	if !c.Ballots.setAside(p) {
		return false
	}
	c.PullRequest.forgetReviewOf(p)
	c.log(Event{Action: DecisionSetAside, Who: p, DecisionIDs: []string{c.Ballots.Of(p).Verdict.ID}, Reason: reason})
	return true
}

// wakes reports whether entering the step wakes a role.
func (t Task) wakes(role policy.Role) bool {
	return slices.ContainsFunc(t.Step.Wakes, func(wake workflow.Wake) bool { return wake.Role == role })
}

func (t Task) wakesRunner(wake workflow.Wake) bool {
	return wake.Role == policy.Runner || wake.AgentID != "" && wake.AgentID == t.Runner()
}

// wakesByName reports whether the step wakes an agent that need have no seat.
func (t Task) wakesByName(p policy.Participant) bool {
	named := func(wake workflow.Wake) bool { return p.ID != "" && policy.Agent(wake.AgentID) == p }
	return slices.ContainsFunc(t.Step.Wakes, named) || slices.ContainsFunc(t.Step.TurnWakes, named)
}

func (t Task) entryReason() string {
	if t.FeedbackRound != 0 || t.SentBackVersion != 0 {
		return policy.ChangesRequested
	}
	return "step_entered"
}

func (c *Change) wakeAll(wakes []workflow.Wake) {
	for _, wake := range wakes {
		switch reason := cmp.Or(wake.Reason, c.entryReason()); {
		case wake.AgentID != "":
			agent := policy.Agent(wake.AgentID)
			c.queueRun(policy.Member{Participant: agent, Role: c.RoleNow(agent)}, reason)
		case wake.Role == policy.Runner && c.Runner() != "":
			c.queueRun(policy.Member{Participant: policy.Agent(c.Runner()), Role: policy.Runner}, reason)
		default:
			closed := slices.Contains(c.Gating.ClosedRoles, wake.Role)
			for _, seat := range c.Seats() {
				if seat.Role == wake.Role && (seat.DecisionRequired || !closed) && c.hasTurnToTake(memberOf(seat)) {
					c.queueRun(memberOf(seat), reason)
				}
			}
		}
	}
}

// hasTurnToTake is false of a decider who has voted already, as one can while the task is queued or on hold, and of an author who cannot approve.
func (t Task) hasTurnToTake(member policy.Member) bool {
	return !member.Role.Decides() || t.Ballots.Standing(member.Participant) == nil && (!t.AtOpenGate() || !t.Barred(member))
}

// wakeNewcomer wakes someone who has got a role in the middle of a round that wants that role.
func (c *Change) wakeNewcomer(member policy.Member, reason string) {
	// A gate of requirements wakes whom it awaits as it settles.
	asked := c.needsSession() && c.asks(member)
	if c.Queued() || c.cancelledHere() || !asked && !c.wakes(member.Role) {
		return
	}
	if member.Role != policy.Runner {
		c.ensureSession(member.Participant)
	}
	if !c.OnHold && c.hasTurnToTake(member) {
		c.queueRun(member, reason)
	}
}

// wakeAwaited gives a turn to each agent and person whom a gate of requirements has come to await, and reports whether there were any.
func (c *Change) wakeAwaited(status Status) (woke bool) {
	if c.Step.Gate == nil || c.Queued() || c.OnHold {
		return false
	}
	latest := c.Runs.latest()
	for _, member := range status.Awaited {
		last := latest[member]
		if last != nil && last.Status != Cancelled && !c.votedSince(last) || c.LockedOut(member.Participant) {
			continue
		}
		c.queueRun(member, c.entryReason())
		woke = true
	}
	return woke
}

// votedSince reports whether an ended run's holder approved in or after that run. If it is still awaited, something new is asked of it.
func (h *Head) votedSince(run *Run) bool {
	ballot := h.Ballots.Of(run.Holder)
	return !run.Status.Open() && ballot != nil && ballot.Verdict.Stance == policy.Approve && h.RoundStartedAt.Add(ballot.Verdict.RoundAge) > run.QueuedAt
}
