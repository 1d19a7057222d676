package identity

import (
	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Caller is the identity behind a request. The zero value may do nothing.
type Caller struct {
	Role    api.Role
	Subject string
	// KeyID is the key, or the key that got the token. Grant is set for a token.
	KeyID string
	Grant *Grant
	// SignIn means that the key was got by signing in, and Linked that the caller holds only a link's stand-in for it.
	SignIn, Linked bool
	// ExpiresAt is the key's, or zero.
	ExpiresAt task.Instant
}

// Grant is what a token allows: to act in one session on one task.
type Grant struct {
	TaskID    string      `json:"task,omitempty"`
	SessionID string      `json:"session,omitempty"`
	Surface   api.Surface `json:"surface,omitempty"`
	// A session token has an id, and the version that its task had when it was issued.
	TokenID       string `json:"id,omitempty"`
	IssuedVersion int64  `json:"version,omitempty"`
	// ByAdmin means that the key which got it is not the agent's own, and so outlives the agent.
	ByAdmin bool `json:"by_admin,omitempty"`
	// A run token is also tied to one attempt at one run of one round.
	RunID   string `json:"run,omitempty"`
	Attempt int    `json:"attempt,omitempty"`
	Round   int    `json:"round,omitempty"`
}

// Participant returns the caller as the rules know it.
func (c Caller) Participant() policy.Participant {
	return policy.Participant{ID: c.Subject, Person: c.Role != api.AgentRole}
}

// Actor returns the caller as a command knows it. The zero Caller is Quorate itself.
func (c Caller) Actor() task.Actor {
	if c.Role == "" {
		return task.Actor{}
	}
	actor := task.Actor{Participant: c.Participant(), Admin: c.Role == api.AdminRole, KeyID: c.KeyID}
	if g := c.Grant; g != nil {
		actor.Token = &task.Token{ID: g.TokenID, SessionID: g.SessionID, IssuedVersion: g.IssuedVersion, RunID: g.RunID, Attempt: g.Attempt, Round: g.Round}
	}
	return actor
}

// Operator is the caller for commands that open the store directly, and need no key.
func Operator() Caller { return Caller{Role: api.AdminRole, Subject: "operator"} }

// Identity describes the caller to itself.
func (c Caller) Identity() api.Identity {
	identity := api.Identity{Role: c.Role, Subject: c.Subject, KeyID: c.KeyID, SignIn: c.SignIn}
	if c.Grant != nil {
		identity.KeyID, identity.TaskID = "", c.Grant.TaskID
	}
	return identity
}
