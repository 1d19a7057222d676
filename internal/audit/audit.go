// Package audit is the log of who changed what, and the reports that are drawn from it. Its entries stay when a task is deleted.
// An administrative change and its entry are one commit. Nothing changes or deletes an entry.
package audit

import (
	"encoding/json"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Action names a kind of entry.
type Action string

// The actions of the audit log.
const (
	KeyCreated     Action = "key_created"
	KeyRevoked     Action = "key_revoked"
	SignedIn       Action = "signed_in"
	AgentAdded     Action = "agent_added"
	AgentDeleted   Action = "agent_deleted"
	PersonChanged  Action = "person_changed"
	GroupChanged   Action = "group_changed"
	GroupDeleted   Action = "group_deleted"
	WorkflowPushed Action = "workflow_pushed"
	SeatRemoved    Action = "seat_removed"
	TaskMigrated   Action = "task_migrated"
	TaskOverridden Action = "task_overridden"
	TaskEnded      Action = "task_ended"
	TaskDeleted    Action = "task_deleted"
)

// Actions lists every action.
var Actions = []Action{
	KeyCreated, KeyRevoked, SignedIn, AgentAdded, AgentDeleted, PersonChanged, GroupChanged, GroupDeleted, WorkflowPushed,
	SeatRemoved, TaskMigrated, TaskOverridden, TaskEnded, TaskDeleted,
}

// Request is who did something, and when. It is fixed before the first attempt, so that a commit which is repeated writes the same entry.
type Request struct {
	// ID tells apart the entries of one moment.
	ID    string             `cbor:"1,keyasint"`
	At    task.Instant       `cbor:"2,keyasint"`
	Actor policy.Participant `cbor:"3,keyasint,omitzero"`
	KeyID string             `cbor:"4,keyasint,omitempty"`
}

// Entry is the record of one line of the log.
type Entry struct {
	Request
	Action Action `cbor:"5,keyasint"`
	TaskID string `cbor:"6,keyasint,omitempty"`
	// Details is an api.AuditDetails. It is kept as the JSON that it was first shown as, since a record must not change with the program.
	Details []byte `cbor:"7,keyasint"`
	// Summary is set for TaskEnded.
	Summary *Summary `cbor:"8,keyasint,omitempty"`
}

// Did returns the entry for what a request did.
func (r Request) Did(action Action, details api.AuditDetails) *Entry {
	encoded, _ := json.Marshal(details) // The API's types always encode.
	return &Entry{Request: r, Action: action, Details: encoded}
}

func (e *Entry) view() (api.AuditEntry, error) {
	shown := api.AuditEntry{At: e.At.Time(), Action: string(e.Action), ActorType: "system", ActorID: e.Actor.ID, KeyID: e.KeyID, TaskID: e.TaskID}
	if e.Actor.ID != "" {
		shown.ActorType = api.TypeOf(e.Actor)
	}
	err := json.Unmarshal(e.Details, &shown.Details)
	return shown, err
}

func ofTask(entry *task.Entry, action Action, details api.AuditDetails) *Entry {
	line := Request{ID: entry.ID, At: entry.At, Actor: entry.Actor, KeyID: entry.KeyID}.Did(action, details)
	line.TaskID = entry.TaskID
	return line
}

// OfChange returns the entry that must be committed with a change to a task, or nil. A task's end is not among those: see Ends.
func OfChange(c *task.Change) *Entry {
	details := api.AuditDetails{WorkflowID: c.Before.WorkflowID, WorkflowVersion: c.Before.WorkflowVersion, From: c.Before.StepID}
	if deleted := c.Entry.Event(task.TaskDeleted); deleted != nil {
		details.Title, details.Outcome, details.Revision = deleted.From, api.Outcome(c.Before.End.Outcome), c.Before.Submission.Revision
		return ofTask(&c.Entry, TaskDeleted, details)
	}
	if move := c.Entry.Event(task.TaskMoved); move != nil && move.Cause == task.ByOverride {
		details.To, details.Reason, details.Revision = move.To, move.Reason, c.Submission.Revision
		return ofTask(&c.Entry, TaskOverridden, details)
	}
	if created := c.Entry.Event(task.TaskCreated); created != nil && c.Workflow.Gating(created.To).BehindGate {
		details = api.AuditDetails{WorkflowID: c.WorkflowID, WorkflowVersion: c.WorkflowVersion, To: created.To, Reason: "It was created past the first gate.", Revision: c.Submission.Revision}
		return ofTask(&c.Entry, TaskOverridden, details)
	}
	if c.Entry.Event(task.TaskMigrated) != nil {
		return ofTask(&c.Entry, TaskMigrated, api.AuditDetails{WorkflowID: c.WorkflowID, WorkflowVersion: c.WorkflowVersion})
	}
	// Only a removal that was asked for comes first. Casting makes others.
	if events := c.Entry.Events; len(events) > 0 && events[0].Action == task.ParticipantRemoved && events[0].Role.Decides() {
		return ofTask(&c.Entry, SeatRemoved, api.AuditDetails{ID: events[0].Who.ID, Reason: events[0].Reason})
	}
	return nil
}
