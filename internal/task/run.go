package task

import (
	"cmp"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// keptRuns is how many runs a round holds before ended ones give way to new ones.
const keptRuns = 200

// Run is a request, in the current round, that a participant take a turn.
type Run struct {
	ID       string             `cbor:"1,keyasint"`
	Holder   policy.Participant `cbor:"2,keyasint"`
	Role     policy.Role        `cbor:"3,keyasint"`
	Reason   string             `cbor:"4,keyasint"`
	Status   api.RunStatus      `cbor:"5,keyasint"`
	QueuedAt Instant            `cbor:"6,keyasint"`
	// Attempt counts claims, and Lapses the leases that ran out.
	Attempt int `cbor:"7,keyasint,omitempty"`
	Lapses  int `cbor:"8,keyasint,omitempty"`
	// DueAt is when the lease first ends. Heartbeats extend the Lease, and leave the head alone.
	DueAt Instant `cbor:"9,keyasint,omitempty"`
}

// RunView returns a run of the current round as the API shows it.
func (t Task) RunView(run Run) api.Run { return run.view(t.ID, t.StepID, t.Round) }

func (r Run) view(taskID, stepID string, round int) api.Run {
	return api.Run{
		ID: r.ID, TaskID: taskID, Party: api.PartyOf(r.Holder), Role: r.Role, Reason: r.Reason,
		StepID: stepID, Round: round, Status: r.Status, Attempt: r.Attempt, QueuedAt: r.QueuedAt.Time(),
	}
}

// OpenRun returns the run with this id if it has yet to end, or nil.
func (t Task) OpenRun(id string) *Run {
	return find(t.Runs, func(run *Run) bool { return run.ID == id && run.Status.Open() })
}

func runByID(runs []Run, id string) *Run {
	return find(runs, func(run *Run) bool { return run.ID == id })
}

func (t Task) lastRun(p policy.Participant, role policy.Role) *Run {
	for i := len(t.Runs) - 1; i >= 0; i-- {
		if run := &t.Runs[i]; run.Holder == p && run.Role == role {
			return run
		}
	}
	return nil
}

// wakes reports whether entering the step wakes a role.
func (t Task) wakes(role policy.Role) bool {
	return slices.ContainsFunc(t.Step.Wakes, func(wake workflow.Wake) bool { return wake.Role == role })
}

// wakesByName reports whether the step wakes an agent that need have no seat.
func (t Task) wakesByName(p policy.Participant) bool {
	named := func(wake workflow.Wake) bool { return policy.Agent(wake.AgentID) == p }
	return slices.ContainsFunc(t.Step.Wakes, named) || slices.ContainsFunc(t.Step.TurnWakes, named)
}

// WakeAgain queues a run at a person's request, which also lifts the hold of max_rounds.
func (c *Change) WakeAgain(p policy.Participant) (api.Run, error) {
	if err := c.requireStep("be woken for it"); err != nil {
		return api.Run{}, err
	}
	role := c.RoleNow(p)
	if c.wakesByName(p) {
		role = cmp.Or(role, policy.Collaborator)
	}
	switch {
	case role == "":
		return api.Run{}, refusal.Invalid.Errorf("%q is neither the runner of task %q nor seated on it; assign or seat it first", p.ID, c.ID)
	case c.Queued():
		return api.Run{}, refusal.Conflict.Errorf("task %q waits for room at step %q; its runs are queued once it is admitted", c.ID, c.StepID)
	}
	c.unmarkDeleted(p)
	c.queueRun(p, role, "requested")
	run := c.RunView(*c.lastRun(p, role))
	if c.OnHold {
		c.liftHold()
	}
	c.settleIfSessionOpened()
	return run, nil
}

func (c *Change) wake(wakes []workflow.Wake) {
	for _, wake := range wakes {
		reason := cmp.Or(wake.Reason, "step_entered")
		if wake.Reason == "" && c.FeedbackRound != 0 {
			reason = policy.ChangesRequested
		}
		switch {
		case wake.AgentID != "":
			agent := policy.Agent(wake.AgentID)
			c.queueRun(agent, cmp.Or(c.RoleNow(agent), policy.Collaborator), reason)
		case wake.Role == policy.Runner && c.Runner() != "":
			c.queueRun(policy.Agent(c.Runner()), policy.Runner, reason)
		default:
			for _, seat := range c.seats() {
				// Verdicts can come before the wake does, while the task is queued or on hold.
				if seat.Role == wake.Role && !c.hasDecidedAs(seat.Holder, seat.Role) {
					c.queueRun(seat.Holder, seat.Role, reason)
				}
			}
		}
	}
}

// queueRun does nothing if the participant has an open run in the role already.
func (c *Change) queueRun(p policy.Participant, role policy.Role, reason string) {
	if last := c.lastRun(p, role); c.isDeleted(p) || last != nil && last.Status.Open() {
		return
	}
	if len(c.Runs) >= keptRuns {
		c.Runs = slices.DeleteFunc(c.Runs, func(old Run) bool {
			return old.Status == api.Cancelled || old.Holder == p && old.Role == role
		})
	}
	c.ensureSession(p)
	run := Run{ID: c.world.NewID(), Holder: p, Role: role, Reason: reason, Status: api.Queued, QueuedAt: c.now}
	c.Runs = append(c.Runs, run)
	c.logRun(RunQueued, &run, reason)
}

func (c *Change) cancelRuns(p policy.Participant, role policy.Role, reason string) {
	if run := c.lastRun(p, role); run != nil {
		c.endRun(run, api.Cancelled, reason)
	}
}

// finishUnclaimedRuns clears the inbox of one who decided without taking up the run, as people do.
func (c *Change) finishUnclaimedRuns(decider policy.Participant) {
	for i := range c.Runs {
		if run := &c.Runs[i]; run.Holder == decider && run.Role.Decides() && run.Status == api.Queued {
			c.endRun(run, api.Finished, "")
		}
	}
}

var endActions = map[api.RunStatus]Action{api.Finished: RunFinished, api.Failed: RunFailed, api.Cancelled: RunCancelled}

// endRun leaves a run that has ended as it is.
func (c *Change) endRun(run *Run, status api.RunStatus, reason string) {
	if run.Status.Open() {
		run.Status, run.DueAt = status, 0
		c.logRun(endActions[status], run, reason)
	}
}

func (c *Change) logRun(action Action, run *Run, reason string) {
	c.log(Event{Action: action, Who: run.Holder, Role: run.Role, RunID: run.ID, Reason: reason})
}
