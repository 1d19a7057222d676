package task

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// EndReason says why Quorate ended a session.
type EndReason string

// The first three paths are guarded by Capacity. Deleting an agent is not.
const (
	SeatRemoved  EndReason = "participant_removed"
	SeatClaimed  EndReason = "participant_seat_claimed"
	Reassigned   EndReason = "task_reassigned"
	AgentDeleted EndReason = "agent_instance_deleted"
)

// Loss records that a commit took a capacity from someone who had a live session.
type Loss struct {
	Who       policy.Participant `cbor:"1,keyasint"`
	Reason    EndReason          `cbor:"2,keyasint"`
	SessionID string             `cbor:"3,keyasint"`
}

// Capacity is a standing for which the task still addresses a participant.
type Capacity string

// The capacities.
const (
	NoCapacity     Capacity = ""
	RunnerCapacity Capacity = "runner"
	SeatCapacity   Capacity = "seat"
)

// Capacity returns one capacity that the participant holds now. A seat from another step
// is one only while a guard here counts it, so that nobody is cut off in the middle of a review.
func (t Task) Capacity(p policy.Participant) Capacity {
	if t.isRunner(p) {
		return RunnerCapacity
	}
	for _, row := range t.rowsOf(t.Step, p) {
		if row.StepID == t.StepID || t.owesVerdict(p, row.Role) {
			return SeatCapacity
		}
	}
	return NoCapacity
}

func (c *Change) noteLoss(p policy.Participant, reason EndReason) {
	if session := c.sessionOf(p); session != nil {
		session.StandingAt = c.Version
		c.Entry.Loss = &Loss{Who: p, Reason: reason, SessionID: session.ID}
	}
}

// Terminate follows up the loss in a journal entry. It ends that session, and no later one,
// unless its holder retains a capacity, which it then returns.
func (c *Change) Terminate(entry *Entry) Capacity {
	loss := entry.Loss
	session := c.sessionByID(loss.SessionID)
	if session == nil {
		return NoCapacity
	}
	retained := c.Capacity(loss.Who)
	if retained == NoCapacity && session.StandingAt <= entry.Version {
		c.endSession(*session, api.SessionCompleted, loss.Reason)
	}
	return retained
}

// welcome notes that a participant, known to exist, was given a capacity.
func (c *Change) welcome(p policy.Participant) {
	c.unmarkDeleted(p)
	if session := c.sessionOf(p); session != nil {
		session.StandingAt = c.Version
	}
}

// ForgetAgent ends a deleted agent's session and runs. Its seats stay, so that deleting an agent never lowers the bar.
func (c *Change) ForgetAgent(agentID string) {
	agent := policy.Agent(agentID)
	for i := range c.Runs {
		if c.Runs[i].Holder == agent {
			c.endRun(&c.Runs[i], api.Cancelled, string(AgentDeleted))
		}
	}
	if session := c.sessionOf(agent); session != nil {
		c.endSession(*session, api.SessionCompleted, AgentDeleted)
	}
	if c.takesPart(agent) && !c.isDeleted(agent) {
		c.DeletedAgents = append(c.DeletedAgents, agentID)
		c.dirty = true
	}
}

// unmarkDeleted is for an agent that was registered again under the same id.
func (c *Change) unmarkDeleted(p policy.Participant) {
	if c.isDeleted(p) {
		c.DeletedAgents = slices.DeleteFunc(c.DeletedAgents, func(id string) bool { return id == p.ID })
		c.dirty = true
	}
}

// ForgetPredecessor ends a session left by a deleted agent whose id has since been registered again.
func (c *Change) ForgetPredecessor(agentID string, registeredAt Instant) {
	if session := c.sessionOf(policy.Agent(agentID)); session != nil && session.StartedAt < registeredAt {
		c.endSession(*session, api.SessionCompleted, AgentDeleted)
	}
}
