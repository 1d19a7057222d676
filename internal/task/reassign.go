package task

import (
	"cmp"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
)

// Reassign changes the assignee, at every step from now on. The empty id unassigns.
type Reassign struct{ AgentID, Reason string }

func (r Reassign) apply(c *Change) error {
	agent := policy.Agent(r.AgentID)
	if err := limits.CheckText("reason", r.Reason); err != nil {
		return err
	}
	if r.AgentID != "" {
		if err := cmp.Or(c.requireKnown(agent), c.hasRoomForAuthor(agent), c.mayMakeAuthor(c.actor, agent)); err != nil {
			return err
		}
	}
	if r.AgentID == c.Assignee {
		return nil
	}
	c.log(Event{Action: TaskReassigned, From: c.Assignee, To: r.AgentID, Reason: r.Reason})
	former := c.Runner()
	c.Assignee = r.AgentID
	c.noteAssignment(agent)
	c.noteGain(agent)
	c.applyRoster()
	if former != c.Runner() {
		c.noteLoss(policy.Agent(former), Reassigned)
		c.handOver(former)
	}
	return nil
}

// handOver stops the former runner's turn, and no review of its, and wakes the present runner if the step does that.
func (c *Change) handOver(former string) {
	runner := policy.Agent(c.Runner())
	c.cancelRun(policy.Member{Participant: policy.Agent(former), Role: policy.Runner}, string(Reassigned))
	c.addAuthor(runner)
	if runner.ID != "" {
		c.wakeNewcomer(policy.Member{Participant: runner, Role: policy.Runner}, "task_assigned")
	}
}
