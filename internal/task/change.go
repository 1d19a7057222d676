package task

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
)

// World answers the few questions that a head cannot. The common commands ask only for ids.
type World interface {
	NewID() string
	// Candidates returns the agents that may be cast in a role, oldest first.
	Candidates(role policy.Role) ([]string, error)
	ClosedRound(head *Head, number int) (*Round, error)
	// Lease returns nil if the attempt's lease has been voided.
	Lease(head *Head, runID string, attempt int) (*Lease, error)
}

// Change is one attempt at one command: the task as it will be, and all else that its commit writes.
type Change struct {
	Task
	Before Task
	Entry  Entry

	// Texts holds the new text, for those parts whose version in the head is this one.
	Texts Texts
	// Closed is the round that this change ended, or added a late verdict to.
	Closed       *Round
	Superseded   *Supersession
	EndedSession *Session
	NewLease     *Lease
	VoidLeases   []Lease

	// NotFired is for the log, once the change has landed.
	NotFired []NotFired
	// SettleErr is why the guards could not be acted on, if they could not.
	SettleErr error

	caller identity.Caller
	now    Instant
	world  World
	dirty  bool
}

// Begin starts a change. The zero Caller is Quorate itself.
func Begin(t Task, caller identity.Caller, now Instant, world World) *Change {
	c := &Change{Task: t, Before: t, caller: caller, world: world}
	c.Head = t.clone()
	c.Version++
	// A task's time only runs forward, whatever the functions' clocks say.
	c.now = max(now, t.UpdatedAt+1)
	c.UpdatedAt = c.now
	return c
}

// Finish completes the journal entry, and reports whether there is anything to commit.
func (c *Change) Finish() bool {
	if !c.dirty {
		return false
	}
	c.DeletedAgents = slices.DeleteFunc(c.DeletedAgents, func(id string) bool { return !c.takesPart(policy.Agent(id)) })
	snapshot := c.Snapshot(c.now)
	c.reportAlerts(snapshot)
	c.relist(snapshot)

	entry := &c.Entry
	entry.ID, entry.TaskID, entry.Born, entry.Version = c.world.NewID(), c.ID, c.Born, c.Version
	entry.At, entry.Actor = c.now, c.caller.Participant()
	entry.WorkflowID, entry.StepID = c.WorkflowID, c.StepID
	entry.Unsettled, entry.Deleted = c.Unsettled, c.Deleted
	entry.FirstSeq = c.Events + 1
	c.Events += int64(len(entry.Events))
	if c.Place != c.Before.Place {
		entry.Lanes = slices.Compact(slices.DeleteFunc([]Lane{c.Before.Place.Lane, c.Place.Lane}, func(l Lane) bool { return l == Lane{} }))
	}
	return true
}

// Result returns the task as the change leaves it.
func (c *Change) Result() Task {
	if c.dirty {
		return c.Task
	}
	return c.Before
}

// Moved reports whether the task left its step.
func (c *Change) Moved() bool { return c.Round != c.Before.Round }

// log adds a line to the audit trail.
func (c *Change) log(event Event) {
	if event.Round == 0 {
		event.Round = c.Round
	}
	c.Entry.Events = append(c.Entry.Events, event)
	c.dirty = true
}

// reportAlerts logs the task's becoming stuck or needing attention, once each time.
func (c *Change) reportAlerts(snapshot api.Snapshot) {
	var alerts []string
	raise := func(action Action, reason string) {
		if slices.Contains(alerts, reason) {
			return
		}
		alerts = append(alerts, reason)
		if c.Moved() || !slices.Contains(c.Alerts, reason) {
			c.log(Event{Action: action, Reason: reason})
		}
	}
	if snapshot.State == policy.Stuck {
		raise(TaskStuck, string(StuckReason(snapshot)))
	}
	for _, attention := range snapshot.Attention {
		raise(TaskNeedsAttention, string(attention.Code))
	}
	c.Alerts = alerts
}

func (t Task) requireStep(deed string) error {
	if t.StepID == "" {
		return refusal.StepUnbound.Errorf("task %q has no workflow step bound, so nobody can %s; create the task in a workflow", t.ID, deed)
	}
	return nil
}
