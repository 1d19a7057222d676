package task

import "quorate/internal/policy"

// EndReason says why Quorate ended a session.
type EndReason string

// The first three are losses of a capacity, and end a session only if no other remains.
const (
	SeatRemoved    EndReason = "participant_removed"
	SeatClaimed    EndReason = "participant_seat_claimed"
	Reassigned     EndReason = "task_reassigned"
	AgentDeleted   EndReason = "agent_instance_deleted"
	PersonDisabled EndReason = "person_disabled"
	TaskCancelled  EndReason = "task_cancelled"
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
	for _, row := range t.rowsOf(p) {
		if row.StepID == t.StepID || t.asks(memberOf(row)) {
			return SeatCapacity
		}
	}
	return NoCapacity
}

func (c *Change) noteLoss(p policy.Participant, reason EndReason) {
	if session := c.SessionOf(p); session != nil {
		session.CapacityVersion = c.Version
		c.Entry.Losses = append(c.Entry.Losses, Loss{Who: p, Reason: reason, SessionID: session.ID})
	}
}

func (h *Head) noteGain(p policy.Participant) {
	if session := h.SessionOf(p); session != nil {
		session.CapacityVersion = h.Version
	}
}

// Terminate follows up the losses in a journal entry. It ends those sessions, and no later ones, unless their holders retain a capacity.
type Terminate struct {
	Entry *Entry
	// Applied is set once the task has been read, so that a failure to read it can be told from a failure to commit.
	Applied bool
}

func (t *Terminate) apply(c *Change) error {
	t.Applied = true
	for _, loss := range t.Entry.Losses {
		session := c.SessionByID(loss.SessionID)
		if session != nil && c.Capacity(loss.Who) == NoCapacity && session.CapacityVersion <= t.Entry.Version {
			c.endSession(*session, SessionCompleted, loss.Reason)
		}
	}
	return nil
}
