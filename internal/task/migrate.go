package task

import (
	"slices"
	"strconv"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Migrate brings the task to a later version of its workflow, keeping its step, round, seats and verdicts.
// It reports false if that version lacks the step.
func (c *Change) Migrate(to *workflow.Workflow) (bool, error) {
	if to.ID != c.WorkflowID || to.Version <= c.WorkflowVersion {
		return true, nil
	}
	if to.Step(c.StepID) == nil {
		return false, nil
	}
	c.log(Event{Action: TaskMigrated, From: strconv.Itoa(c.WorkflowVersion), To: strconv.Itoa(to.Version)})
	c.WorkflowVersion = to.Version
	c.Task = Of(c.Head, to)
	c.Visits = slices.DeleteFunc(c.Visits, func(v Visit) bool { return to.Step(v.StepID) == nil })
	if err := c.adoptLimit(); err != nil {
		return false, err
	}

	if c.OnHold && !c.pastMaxRounds() {
		c.liftHold()
	}

	// The new version may name another runner, other template seats, or other roles in its guards.
	if former := c.Before.Runner(); former != c.Runner() {
		c.handOver(former)
	}
	for _, seat := range c.Before.seats() {
		if c.seatOf(seat.Holder, seat.Role) == nil {
			c.cancelRuns(seat.Holder, seat.Role, string(TaskMigrated))
		}
	}
	for _, seat := range c.seats() {
		if newlyOwed(c.Before, c.Task, seat) {
			c.summon(seat.Holder, seat.Role)
		}
	}
	c.settle()
	return true, nil
}

func newlyOwed(before, after Task, seat policy.Seat) bool {
	return after.owesVerdict(seat.Holder, seat.Role) && !before.owesVerdict(seat.Holder, seat.Role)
}
