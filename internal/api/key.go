package api

import "time"

// Role is what a credential may do.
type Role string

// The four roles of a key. A token has the role of an agent, on one task.
const (
	ViewerRole Role = "viewer"
	UserRole   Role = "user"
	AdminRole  Role = "admin"
	AgentRole  Role = "agent"
)

// NewKey asks for a key.
type NewKey struct {
	Role      Role      `json:"role" doc:"viewer, user, admin or agent."`
	Subject   string    `json:"subject" doc:"A person's user id, or an agent's id."`
	ExpiresAt time.Time `json:"expires_at,omitzero" doc:"When it stops working. Without this, it never does."`
}

// Key describes a key, without its secret.
type Key struct {
	ID         string    `json:"id"`
	Role       Role      `json:"role" enum:"viewer,user,admin,agent"`
	Subject    string    `json:"subject"`
	Disabled   bool      `json:"disabled,omitempty" doc:"Its person is disabled, so it is refused."`
	SignIn     bool      `json:"sign_in,omitempty" doc:"It was got by signing in, and ends with signing out."`
	CreatedAt  time.Time `json:"created_at"`
	ExpiresAt  time.Time `json:"expires_at,omitzero"`
	LastUsedAt time.Time `json:"last_used_at,omitzero" doc:"Up to 15 minutes behind. On AWS, the four named functions note no use."`
	RevokedAt  time.Time `json:"revoked_at,omitzero"`
}

// IssuedKey is a new key with its secret, which is shown this once.
type IssuedKey struct {
	Key
	Secret string `json:"key"`
}

// KeyList is a page of keys, oldest first.
type KeyList struct {
	Keys []Key `json:"keys"`
	More
}

// Items implements List.
func (l KeyList) Items() []Key { return l.Keys }

// Identity is who a credential says that the caller is.
type Identity struct {
	Role    Role   `json:"role" enum:"viewer,user,admin,agent"`
	Subject string `json:"subject"`
	KeyID   string `json:"id,omitempty" doc:"The key's id, for a key."`
	TaskID  string `json:"task_id,omitempty" doc:"The one task, for a token."`
	SignIn  bool   `json:"sign_in,omitempty" doc:"The key was got by signing in, so POST /sign-out ends it."`
}
