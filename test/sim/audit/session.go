package audit

import (
	"cmp"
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
	// lostCapacity means that it may be ended, and mustEnd that its holder has had no capacity since.
	lostCapacity, mustEnd bool
}

func (c *commit) noteLoss(p policy.Participant) {
	for _, s := range c.sessions {
		if s.holder == p {
			s.lostCapacity, s.mustEnd = true, true
		}
	}
}

func (c *commit) sessionEnded(event task.Event) {
	s, id := c.sessions[event.SessionID], c.head.ID
	delete(c.sessions, event.SessionID)
	switch reason := task.EndReason(event.Reason); {
	case reason == task.AgentDeleted, reason == task.PersonDisabled:
		// A commit can open a session, and then read of its holder's lock-out as it moves the task.
		askedAt := cmp.Or(s, &session{askedAt: c.request.began}).askedAt
		c.require(c.mayHaveLostAccess(event.Who, askedAt), KeptSessions, "the session of %s on %s ended for a lock-out that came before it", event.Who.ID, id)
	case s == nil:
		c.require(false, KeptSessions, "a session of %s on %s ended twice", event.Who.ID, id)
	case reason == "":
		c.require(c.kind == SetSessionState, KeptSessions, "the session of %s on %s ended for no reason", s.holder.ID, id)
	case reason == task.TaskCancelled:
		c.require(c.kind == Cancel, KeptSessions, "the session of %s on %s ended, and nobody cancelled it", s.holder.ID, id)
	default:
		c.require(s.lostCapacity, KeptSessions, "the session of %s on %s ended for a loss that came before it", s.holder.ID, id)
		c.require(!c.hasCapacity(s.holder), KeptSessions, "the session of %s on %s ended as %s", s.holder.ID, id, reason)
	}
}

// followSessions takes in the sessions that a commit opened, and spares those whose holders have a capacity.
func (c *commit) followSessions() {
	holders := map[policy.Participant]bool{}
	for _, live := range c.head.Sessions {
		holders[live.Holder] = true
		s := c.sessions[live.ID]
		if s == nil {
			s = &session{holder: live.Holder, askedAt: c.request.began, landedAt: c.now()}
			c.sessions[live.ID] = s
		}
		s.mustEnd = s.mustEnd && !c.hasCapacity(s.holder) && !c.gaveCapacity(s.holder)
	}
	c.require(len(holders) == len(c.head.Sessions), KeptSessions, "someone has two sessions on %s", c.head.ID)
	c.require(len(c.sessions) == len(c.head.Sessions), KeptSessions, "a session vanished from %s", c.head.ID)
}

// gaveCapacity reports whether the commit gave someone a capacity, which a move in the same commit may have left behind.
func (c *commit) gaveCapacity(p policy.Participant) bool {
	return c.request.Who == p && (c.kind == ClaimSeat || c.kind == Reassign) ||
		slices.ContainsFunc(c.entry.Events, func(e task.Event) bool { return e.Action == task.ParticipantAdded && e.Who == p })
}

// hasCapacity reports whether someone is the runner, is seated at this step, or is counted by a guard here.
func (l *life) hasCapacity(p policy.Participant) bool {
	return p == l.runner() || l.hasSeat(func(s seat) bool {
		return s.Participant == p && (s.stepID == l.stepID || s.votes && slices.Contains(l.everyone().Roles, s.Role))
	})
}
