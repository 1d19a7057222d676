package identity

import (
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
)

// Kind is a class of credential, named as a refusal names it.
type Kind string

// The kinds of credential.
const (
	ViewerKey    Kind = "a viewer key"
	UserKey      Kind = "a user key"
	AdminKey     Kind = "an admin key"
	AgentKey     Kind = "an agent key"
	SessionToken Kind = "a session token"
	RunToken     Kind = "a run token"
	KanbanToken  Kind = "a kanban session's token"
)

var keyKinds = map[api.Role]Kind{
	api.ViewerRole: ViewerKey, api.UserRole: UserKey, api.AdminRole: AdminKey, api.AgentRole: AgentKey,
}

// Kind returns the class of the caller's credential.
func (c Caller) Kind() Kind {
	switch {
	case c.Grant == nil:
		return keyKinds[c.Role]
	case c.Grant.Surface != api.Office:
		return KanbanToken
	case c.Grant.RunID != "":
		return RunToken
	default:
		return SessionToken
	}
}

// Permit lists the kinds of credential that may do something.
type Permit []Kind

// Allows reports whether the caller's kind is listed.
func (p Permit) Allows(caller Caller) bool { return slices.Contains(p, caller.Kind()) }

// Check refuses a caller whose kind is not listed. The action completes "may not ...".
func (p Permit) Check(caller Caller, action string) error {
	if p.Allows(caller) {
		return nil
	}
	kinds := make([]string, len(p))
	for i, kind := range p {
		kinds[i] = string(kind)
	}
	return refusal.Forbidden.Errorf("%s may not %s; use %s", caller.Kind(), action, strings.Join(kinds, " or "))
}

// Who may do what, before any rule about a particular task.
var (
	Admins       = Permit{AdminKey}
	Editors      = Permit{UserKey, AdminKey}
	Readers      = Permit{ViewerKey, UserKey, AdminKey}
	Keyholders   = Permit{ViewerKey, UserKey, AdminKey, AgentKey}
	Voters       = Permit{UserKey, AdminKey, AgentKey, SessionToken, RunToken}
	Creators     = Permit{UserKey, AdminKey, AgentKey}
	ToolUsers    = Permit{AgentKey, SessionToken, RunToken, KanbanToken}
	Auditors     = Permit{ViewerKey, AdminKey}
	Workers      = Permit{AgentKey}
	TurnTakers   = Permit{RunToken}
	Tokenholders = Permit{SessionToken, RunToken, KanbanToken}
	// A token cannot open a session, or a run token could trade itself for one tied to no round.
	SessionOpeners = Permit{AdminKey, AgentKey}
	SessionOwners  = Permit{AdminKey, AgentKey, SessionToken, RunToken, KanbanToken}
	Everyone       = slices.Concat(Keyholders, Tokenholders)
)
