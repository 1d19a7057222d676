package task

import (
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

const (
	// filedPerCommit keeps a commit within the table's limit of writes, however many sessions end at once.
	filedPerCommit = 30
	// keptReaders is how many tokens of one session are remembered to have read the work. One that is forgotten must read again.
	keptReaders = 8
)

// SessionState is where a session is in its life.
type SessionState string

// The first four states are active. An idle session is live but not active. The last three are final.
const (
	SessionCreated   SessionState = "CREATED"
	SessionStarting  SessionState = "STARTING"
	SessionRunning   SessionState = "RUNNING"
	SessionWaiting   SessionState = "WAITING_FOR_INPUT"
	SessionIdle      SessionState = "IDLE"
	SessionCompleted SessionState = "COMPLETED"
	SessionFailed    SessionState = "FAILED"
	SessionCancelled SessionState = "CANCELLED"
)

// Active reports whether a session in this state lets its task's guards be acted on.
func (s SessionState) Active() bool {
	return s == SessionCreated || s == SessionStarting || s == SessionRunning || s == SessionWaiting
}

// Final reports whether a session in this state has ended.
func (s SessionState) Final() bool {
	return s == SessionCompleted || s == SessionFailed || s == SessionCancelled
}

// Session is a participant's one conversation about the task. The head holds the live ones, and a token works only while its session is there.
type Session struct {
	ID        string             `cbor:"1,keyasint"`
	Holder    policy.Participant `cbor:"2,keyasint"`
	State     SessionState       `cbor:"3,keyasint"`
	Reason    EndReason          `cbor:"4,keyasint,omitempty"`
	StartedAt Instant            `cbor:"5,keyasint"`
	UpdatedAt Instant            `cbor:"6,keyasint"`
	// CapacityVersion is the last version that gave its holder a capacity, or took one. Losses before that no longer matter,
	// so however late the stream is, a session ends for the loss of its last capacity.
	CapacityVersion int64 `cbor:"7,keyasint,omitempty"`
	// Readers are the tokens that have read the work as it was at ReadVersion.
	Readers     []string `cbor:"8,keyasint,omitempty"`
	ReadVersion int64    `cbor:"9,keyasint,omitempty"`
}

// SessionOf returns a participant's live session, or nil.
func (h *Head) SessionOf(p policy.Participant) *Session {
	return find(h.Sessions, func(s *Session) bool { return s.Holder == p })
}

// SessionByID returns a live session, or nil.
func (h *Head) SessionByID(id string) *Session {
	return find(h.Sessions, func(s *Session) bool { return s.ID == id })
}

func (h *Head) hasActiveSession() bool {
	return find(h.Sessions, func(s *Session) bool { return s.State.Active() }) != nil
}

// needsSession reports whether the step's guards are acted on only while a session is active. A gate of requirements needs none.
func (t Task) needsSession() bool { return t.Step.Gate == nil }

// OpenSession finds or creates the session of a registered agent.
type OpenSession struct{ Agent policy.Participant }

func (o OpenSession) apply(c *Change) error {
	if err := c.actor.mayActFor(o.Agent); err != nil {
		return err
	}
	if err := c.requireKnown(o.Agent); err != nil {
		return err
	}
	weight := limits.Weight(o.Agent.ID)
	for i := range c.Sessions {
		weight += limits.Weight(c.Sessions[i].Holder.ID)
	}
	if c.SessionOf(o.Agent) == nil && weight > limits.MaxSessions {
		return refusal.Invalid.Errorf("the task has reached the limit of %d live sessions; end one first", limits.MaxSessions)
	}
	c.setAbsence(o.Agent, Present)
	c.ensureSession(o.Agent)
	c.Opened = *c.SessionOf(o.Agent)
	return nil
}

// SetSessionState moves a session to another state. It does nothing if no live session has the id.
type SetSessionState struct {
	ID    string
	State SessionState
}

func (s SetSessionState) apply(c *Change) error {
	if !s.State.Active() && !s.State.Final() && s.State != SessionIdle {
		return refusal.Invalid.Errorf("state %.40q is not one of CREATED, STARTING, RUNNING, WAITING_FOR_INPUT, IDLE, COMPLETED, FAILED and CANCELLED", s.State)
	}
	live := c.SessionByID(s.ID)
	if live == nil {
		return nil
	}
	if err := c.actor.mayActFor(live.Holder); err != nil {
		return err
	}
	if s.State.Final() {
		c.endSession(*live, s.State, "")
	} else {
		live.setState(s.State, c.now)
	}
	return nil
}

// ReadWork notes that the actor's token has been shown the work as it was at a version, so that its approval can count.
type ReadWork struct{ WorkVersion int64 }

func (r ReadWork) apply(c *Change) error {
	if token := c.actor.Token; r.WorkVersion == c.Work.Version && c.MustRead(token) {
		session := c.SessionByID(token.SessionID)
		if session.ReadVersion != r.WorkVersion {
			session.ReadVersion, session.Readers = r.WorkVersion, nil
		}
		session.Readers = including(session.Readers[max(len(session.Readers)+1-keptReaders, 0):], token.ID)
	}
	return nil
}

// MustRead reports whether a session token has yet to be shown the present work.
func (h *Head) MustRead(token *Token) bool {
	session := h.SessionByID(token.SessionID)
	hasRead := token.IssuedVersion >= h.Work.Version || session.ReadVersion == h.Work.Version && slices.Contains(session.Readers, token.ID)
	return token.RunID == "" && !hasRead
}

func (c *Change) ensureSession(p policy.Participant) {
	if c.SessionOf(p) == nil && !c.LockedOut(p) {
		// It comes after any lock-out that this change has read of, though another clock timed that.
		now := max(c.now, c.roster.Standings[p].Since)
		c.Sessions = append(c.Sessions, Session{ID: c.world.NewID(), Holder: p, State: SessionCreated, StartedAt: now, UpdatedAt: now})
	}
}

// restSession marks the pause between turns, once the participant is working on no run.
func (c *Change) restSession(p policy.Participant) {
	busy := find(c.Runs, func(run *Run) bool { return run.Holder == p && run.Status == Held }) != nil
	if session := c.SessionOf(p); session != nil && session.State == SessionRunning && !busy {
		session.setState(SessionWaiting, c.now)
	}
}

func (s *Session) setState(state SessionState, now Instant) {
	if s.State != state {
		s.State, s.UpdatedAt = state, now
	}
}

func (c *Change) endSession(session Session, state SessionState, reason EndReason) {
	c.Sessions = slices.DeleteFunc(c.Sessions, func(s Session) bool { return s.ID == session.ID })
	session.State, session.Reason, session.UpdatedAt, session.Readers = state, reason, c.now, nil
	c.UnfiledSessions = append(c.UnfiledSessions, session)
	c.log(Event{Action: SessionEnded, Who: session.Holder, SessionID: session.ID, To: string(state), Reason: string(reason)})
}

func (c *Change) fileSessions() {
	n := min(len(c.UnfiledSessions), filedPerCommit)
	if c.FiledSessions, c.UnfiledSessions = c.UnfiledSessions[:n], c.UnfiledSessions[n:]; len(c.UnfiledSessions) == 0 {
		c.UnfiledSessions = nil
	}
}
