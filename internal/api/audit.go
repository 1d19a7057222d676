package api

import (
	"time"

	"quorate/internal/policy"
)

// Period narrows the audit log or a report to a time.
type Period struct {
	Since string `query:"since" doc:"A time in RFC 3339, or a date in UTC. From the start, if left out."`
	Until string `query:"until" doc:"A time, which is left out, or a date, which is taken in whole. Up to now, if left out."`
}

// AuditFilter narrows the audit log.
type AuditFilter struct {
	Period
	Action string `query:"action"`
	Actor  string `query:"actor" doc:"The id of a person or an agent."`
}

// AuditEntry is one line of the audit log.
type AuditEntry struct {
	At        time.Time    `json:"at"`
	Action    string       `json:"action"`
	ActorType string       `json:"actor_type" enum:"agent,user,system"`
	ActorID   string       `json:"actor_id"`
	KeyID     string       `json:"key_id" doc:"The key or sign-in that the actor used."`
	TaskID    string       `json:"task_id"`
	Details   AuditDetails `json:"details"`
}

// AuditDetails holds whichever particulars an action has.
type AuditDetails struct {
	ID string `json:"id,omitempty" doc:"The key, agent, person or group that was changed."`

	Role      Role              `json:"role,omitempty"`
	Subject   string            `json:"subject,omitempty"`
	ExpiresAt time.Time         `json:"expires_at,omitzero"`
	CastAs    []policy.Role     `json:"cast_as,omitempty"`
	Name      string            `json:"name,omitempty"`
	Email     string            `json:"email,omitempty"`
	Logins    map[string]string `json:"logins,omitempty"`
	Disabled  *bool             `json:"disabled,omitempty"`
	Added     []string          `json:"added,omitempty"`
	Removed   []string          `json:"removed,omitempty" doc:"Members of a group, or the keys of a deleted agent."`

	WorkflowID      string          `json:"workflow_id,omitempty"`
	WorkflowVersion int             `json:"workflow_version,omitempty"`
	Title           string          `json:"title,omitempty"`
	From            string          `json:"from,omitempty"`
	To              string          `json:"to,omitempty"`
	Reason          string          `json:"reason,omitempty"`
	Outcome         Outcome         `json:"outcome,omitempty" enum:"released,overridden,rejected,cancelled"`
	Revision        string          `json:"revision,omitempty"`
	ApprovedBy      []string        `json:"approved_by,omitempty"`
	Approvals       []AuditApproval `json:"approvals,omitempty"`
	OverriddenBy    string          `json:"overridden_by,omitempty"`
}

// AuditApproval says by which key an approver approved.
type AuditApproval struct {
	Party
	KeyID string `json:"key_id,omitempty"`
}

// AuditLog is a page of the audit log, oldest first.
type AuditLog struct {
	Entries []AuditEntry `json:"entries"`
	More
}

// Items implements List.
func (l AuditLog) Items() []AuditEntry { return l.Entries }
