package task

import (
	"slices"
	"strconv"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Migrate brings a task to a later version of its workflow, keeping its step, round, seats and verdicts.
// It does nothing if that version lacks the step.
type Migrate struct{ To *workflow.Workflow }

func (m Migrate) apply(c *Change) error {
	if m.To.ID != c.WorkflowID || m.To.Version <= c.WorkflowVersion || m.To.Step(c.StepID) == nil {
		return nil
	}
	c.log(Event{Action: TaskMigrated, From: strconv.Itoa(c.WorkflowVersion), To: strconv.Itoa(m.To.Version)})
	c.WorkflowVersion, c.GroupSizes = m.To.Version, nil
	c.Task = Of(c.Head, m.To)
	c.Visits = slices.DeleteFunc(c.Visits, func(v Visit) bool { return m.To.Step(v.StepID) == nil })
	if err := m.reread(c); err != nil || c.cancelledHere() {
		return err
	}
	c.applyRoster()
	if c.AtOpenGate() && !c.Before.Step.IsGate() && !c.HasUnsubmittedWork() {
		c.enterGate()
	}
	if err := c.adoptLimit(); err != nil {
		return err
	}
	if c.OnHold && !c.pastMaxRounds() && !c.AwaitsAdmission() {
		c.liftHold()
	}
	c.OnHold = c.OnHold || !c.Ended() && c.AwaitsAdmission() && c.mayWakeAgents()

	// The new version may name another runner, other template seats, or other roles in its guards.
	if former := c.Before.Runner(); former != c.Runner() {
		c.handOver(former)
	}
	for _, seat := range c.Before.Seats() {
		if c.SeatOf(memberOf(seat)) == nil {
			c.cancelRun(memberOf(seat), string(TaskMigrated))
		}
	}
	for _, seat := range c.Seats() {
		if member := memberOf(seat); c.asks(member) && (!c.Before.asks(member) || c.wasNotHeard(member.Participant)) {
			c.wakeNewcomer(member, "seated")
		}
	}
	return nil
}

// reread fetches what the new version's requirements ask about.
func (Migrate) reread(c *Change) error {
	if c.Work.PathsTrusted {
		texts, err := c.world.Texts(c.Head, TextVersions{HandoffVersion: c.HandoffVersion})
		if err != nil {
			return err
		}
		c.matchPaths(texts.Handoff.Paths, true)
	}
	return Recheck{}.apply(c)
}

// wasNotHeard reports whether a participant has voted in this round to no effect.
func (h *Head) wasNotHeard(p policy.Participant) bool {
	ballot := h.Ballots.Of(p)
	return ballot != nil && ballot.Void
}
