package audit

import (
	"slices"
	"time"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// session is the auditor's account of a live session.
type session struct {
	holder policy.Participant
	// It was opened at some time between these two.
	askedAt, landedAt time.Duration
	// lostCapacity means that it may be ended, and doomed that it must be: its holder has had no capacity since.
	lostCapacity, doomed bool
}

func (c *commit) seatLost(role policy.Role, named func(policy.Participant) bool) {
	holds := func(s standing, p policy.Participant) bool {
		return slices.ContainsFunc(s.seats(), func(seat policy.Seat) bool { return seat.Holder == p && seat.Role == role })
	}
	after := c.withoutCasts(c.entry.Events)
	for _, s := range c.sessions {
		if named(s.holder) && holds(c.before, s.holder) && !holds(after, s.holder) {
			c.noteLoss(s.holder)
		}
	}
}

func (c *commit) noteLoss(p policy.Participant) {
	for _, s := range c.sessions {
		if s.holder == p {
			s.lostCapacity, s.doomed = true, true
		}
	}
}

func (c *commit) sessionEnded(event task.Event) {
	s, id := c.sessions[event.SessionID], c.head.ID
	delete(c.sessions, event.SessionID)
	switch reason := task.EndReason(event.Reason); {
	case s == nil:
		c.require(false, KeptSessions, "a session of %s on %s ended twice", event.Who.ID, id)
	case reason == "":
		c.require(c.request.Kind == SetSessionState, KeptSessions, "the session of %s on %s ended for no reason", s.holder.ID, id)
	case reason == task.AgentDeleted:
		c.require(c.mayBeOrphan(s), KeptSessions, "the session of %s on %s ended for the deletion of an earlier agent of that id", s.holder.ID, id)
	default:
		c.require(s.lostCapacity, KeptSessions, "the session of %s on %s ended for a loss that came before it", s.holder.ID, id)
		c.require(!c.before.hasCapacity(s.holder), KeptSessions, "the session of %s on %s ended as %s", s.holder.ID, id, reason)
	}
}

// followSessions takes in the sessions that a commit opened, and reprieves those whose holders have a capacity.
func (c *commit) followSessions() {
	holders := map[policy.Participant]bool{}
	for _, live := range c.head.Sessions {
		holders[live.Holder] = true
		s := c.sessions[live.ID]
		if s == nil {
			s = &session{holder: live.Holder, askedAt: c.request.began, landedAt: c.now()}
			c.sessions[live.ID] = s
		}
		s.doomed = s.doomed && !c.standing().hasCapacity(s.holder) && !c.welcomes(s.holder)
	}
	c.require(len(holders) == len(c.head.Sessions), KeptSessions, "someone has two sessions on %s", c.head.ID)
	c.require(len(c.sessions) == len(c.head.Sessions), KeptSessions, "a session vanished from %s", c.head.ID)
}

// welcomes reports whether the commit gave someone a capacity, which a move in the same commit may have left behind.
func (c *commit) welcomes(p policy.Participant) bool {
	return c.request.Who == p && c.entry.Actor.ID != "" ||
		slices.ContainsFunc(c.entry.Events, func(e task.Event) bool { return e.Action == task.ParticipantAdded && e.Who == p })
}
