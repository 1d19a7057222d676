package task

import (
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Reassign changes the assignee, at every step from now on. The empty id unassigns.
func (c *Change) Reassign(agentID string) error {
	agent := policy.Agent(agentID)
	if agentID == c.Assignee && !c.isDeleted(agent) {
		return nil
	}
	if agentID != "" && !c.isAuthor(agent) && len(c.Authors) >= limits.MaxAuthors {
		return refusal.Invalid.Errorf("the task has reached the limit of %d different runners; assign one that has run it before", limits.MaxAuthors)
	}
	c.log(Event{Action: TaskReassigned, From: c.Assignee, To: agentID})
	former, registeredAgain := c.Runner(), c.isDeleted(agent)
	c.Assignee = agentID
	c.welcome(agent)
	if former != c.Runner() {
		c.noteLoss(policy.Agent(former), Reassigned)
	}
	if former != c.Runner() || registeredAgain {
		c.handOver(former)
	}
	c.settleIfSessionOpened()
	return nil
}

// handOver stops the former runner's turn, and no review of its, and wakes the present runner if the step does that.
func (c *Change) handOver(former string) {
	runner := c.Runner()
	if former != runner {
		c.cancelRuns(policy.Agent(former), policy.Runner, string(Reassigned))
	}
	c.noteAuthor()
	if runner != "" && c.wakes(policy.Runner) && !c.Queued() && !c.OnHold {
		c.queueRun(policy.Agent(runner), policy.Runner, "task_assigned")
	}
}

func (c *Change) noteAuthor() {
	if runner := c.Runner(); runner != "" && !slices.Contains(c.Authors, runner) {
		c.Authors = append(c.Authors, runner)
	}
}
