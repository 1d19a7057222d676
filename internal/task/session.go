package task

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Session is a participant's one conversation about the task. The head holds the live ones.
type Session struct {
	ID        string             `cbor:"1,keyasint"`
	Holder    policy.Participant `cbor:"2,keyasint"`
	State     api.SessionState   `cbor:"3,keyasint"`
	Reason    EndReason          `cbor:"4,keyasint,omitempty"`
	StartedAt Instant            `cbor:"5,keyasint"`
	UpdatedAt Instant            `cbor:"6,keyasint"`
	// StandingAt is the last version that gave its holder a capacity, or took one. Losses before that are moot,
	// so however late the stream is, a session ends for the loss of its last capacity.
	StandingAt int64 `cbor:"7,keyasint,omitempty"`
}

// View returns the session as the API shows it.
func (s Session) View() api.Session {
	return api.Session{
		ID: s.ID, Party: api.PartyOf(s.Holder), State: s.State, Reason: string(s.Reason),
		StartedAt: s.StartedAt.Time(), UpdatedAt: s.UpdatedAt.Time(),
	}
}

func (t Task) sessionOf(p policy.Participant) *Session {
	return find(t.Sessions, func(s *Session) bool { return s.Holder == p })
}

func (t Task) sessionByID(id string) *Session {
	return find(t.Sessions, func(s *Session) bool { return s.ID == id })
}

func (t Task) hasActiveSession() bool {
	return find(t.Sessions, func(s *Session) bool { return s.State.Active() }) != nil
}

// OpenSession finds or creates the session of a registered agent.
func (c *Change) OpenSession(agent policy.Participant) (Session, error) {
	if c.sessionOf(agent) == nil && len(c.Sessions) >= limits.MaxSessions {
		return Session{}, refusal.Invalid.Errorf("the task has reached the limit of %d live sessions; end one first", limits.MaxSessions)
	}
	c.unmarkDeleted(agent)
	c.ensureSession(agent)
	session := *c.sessionOf(agent)
	c.settleIfSessionOpened()
	return session, nil
}

// SetSessionState moves a live session to another state. It returns nil if no live session has the id.
func (c *Change) SetSessionState(id string, state api.SessionState) (*Session, error) {
	if !state.Active() && !state.Final() && state != api.SessionIdle {
		return nil, refusal.Invalid.Errorf("state %.40q is not one of CREATED, STARTING, RUNNING, WAITING_FOR_INPUT, IDLE, COMPLETED, FAILED and CANCELLED", state)
	}
	live := c.sessionByID(id)
	if live == nil {
		return nil, nil
	}
	if err := c.MayActFor(live.Holder); err != nil {
		return nil, err
	}
	if state.Final() {
		c.endSession(*live, state, "")
		return c.EndedSession, nil
	}
	c.setState(live, state)
	session := *live
	c.settleIfSessionOpened()
	return &session, nil
}

// settleIfSessionOpened acts on the verdicts that came while the task had no active session.
func (c *Change) settleIfSessionOpened() {
	if !c.Before.hasActiveSession() && c.hasActiveSession() && len(c.Ballots) > 0 {
		c.settle()
	}
}

func (c *Change) ensureSession(p policy.Participant) {
	if c.sessionOf(p) == nil && !c.isDeleted(p) {
		c.Sessions = append(c.Sessions, Session{ID: c.world.NewID(), Holder: p, State: api.SessionCreated, StartedAt: c.now, UpdatedAt: c.now})
		c.dirty = true
	}
}

// restSession marks the pause between turns, once the participant is working on no run.
func (c *Change) restSession(p policy.Participant) {
	busy := find(c.Runs, func(run *Run) bool { return run.Holder == p && run.Status == api.Held }) != nil
	if session := c.sessionOf(p); session != nil && session.State == api.SessionRunning && !busy {
		c.setState(session, api.SessionWaiting)
	}
}

func (c *Change) setState(session *Session, state api.SessionState) {
	if session.State != state {
		session.State, session.UpdatedAt = state, c.now
		c.dirty = true
	}
}

func (c *Change) endSession(session Session, state api.SessionState, reason EndReason) {
	c.Sessions = slices.DeleteFunc(c.Sessions, func(s Session) bool { return s.ID == session.ID })
	session.State, session.Reason, session.UpdatedAt = state, reason, c.now
	c.EndedSession = &session
	c.log(Event{Action: SessionEnded, Who: session.Holder, SessionID: session.ID, To: string(state), Reason: string(reason)})
}
