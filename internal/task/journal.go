package task

import (
	"fmt"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// Entry is the immutable record of one commit: the audit trail, and what the stream must follow up.
type Entry struct {
	// ID is how the writer of a commit in doubt knows its own.
	ID         string             `cbor:"1,keyasint"`
	TaskID     string             `cbor:"2,keyasint"`
	Born       int64              `cbor:"3,keyasint"`
	Version    int64              `cbor:"4,keyasint"`
	At         Instant            `cbor:"5,keyasint"`
	Actor      policy.Participant `cbor:"6,keyasint"`
	WorkflowID string             `cbor:"7,keyasint,omitempty"`
	StepID     string             `cbor:"8,keyasint,omitempty"`
	FirstSeq   int64              `cbor:"9,keyasint"`
	Events     []Event            `cbor:"10,keyasint,omitempty"`

	// Loss may end a session.
	Loss *Loss `cbor:"11,keyasint,omitempty"`
	// Relisted means that the task's listings changed.
	Relisted bool `cbor:"12,keyasint,omitempty"`
	// Joined are the agents new to the task, any of which may be being deleted.
	Joined []string `cbor:"13,keyasint,omitempty"`
	// Lanes may have a task to admit.
	Lanes     []Lane `cbor:"14,keyasint,omitempty"`
	Unsettled bool   `cbor:"15,keyasint,omitempty"`
	Deleted   bool   `cbor:"16,keyasint,omitempty"`
}

// Action names a kind of event.
type Action string

// The actions of the audit trail.
const (
	TaskCreated        Action = "task_created"
	TaskEdited         Action = "task_edited"
	TaskMoved          Action = "task_moved"
	TaskQueued         Action = "task_queued"
	TaskAdmitted       Action = "task_admitted"
	TaskMigrated       Action = "task_migrated"
	TaskReassigned     Action = "task_reassigned"
	TaskStuck          Action = "task_stuck"
	TaskNeedsAttention Action = "task_needs_attention"
	TaskDeleted        Action = "task_deleted"
	DecisionRecorded   Action = "task_decision_recorded"
	HandoffRecorded    Action = "task_handoff_recorded"
	ParticipantAdded   Action = "task_participant_added"
	ParticipantRemoved Action = "task_participant_removed"
	ParticipantClaimed Action = "task_participant_claimed"
	RunQueued          Action = "run_queued"
	RunClaimed         Action = "run_claimed"
	RunFinished        Action = "run_finished"
	RunFailed          Action = "run_failed"
	RunCancelled       Action = "run_cancelled"
	SessionEnded       Action = "session_ended"
)

// Event is one line of the audit trail. Each action uses the fields that it needs.
type Event struct {
	Action      Action             `cbor:"1,keyasint"`
	Round       int                `cbor:"2,keyasint,omitempty"`
	Who         policy.Participant `cbor:"3,keyasint,omitzero"`
	Role        policy.Role        `cbor:"4,keyasint,omitempty"`
	From        string             `cbor:"5,keyasint,omitempty"`
	To          string             `cbor:"6,keyasint,omitempty"`
	Cause       Cause              `cbor:"7,keyasint,omitempty"`
	DecisionIDs []string           `cbor:"8,keyasint,omitempty"`
	Reason      string             `cbor:"9,keyasint,omitempty"`
	SeatID      string             `cbor:"10,keyasint,omitempty"`
	RunID       string             `cbor:"11,keyasint,omitempty"`
	SessionID   string             `cbor:"12,keyasint,omitempty"`
	Handoff     *Handoff           `cbor:"13,keyasint,omitempty"`
	Decision    *Decision          `cbor:"14,keyasint,omitempty"`
}

// Decision is a verdict with its text.
type Decision struct {
	Verdict policy.Verdict `cbor:"1,keyasint"`
	StepID  string         `cbor:"2,keyasint"`
	Word    string         `cbor:"3,keyasint"`
	Comment string         `cbor:"4,keyasint,omitempty"`
	Late    bool           `cbor:"5,keyasint,omitempty"`
}

// Decision returns the verdict that the entry records, which is always its first event.
func (e *Entry) Decision() api.Decision {
	event := e.Events[0]
	d := event.Decision
	return api.Decision{
		ID: d.Verdict.ID, TaskID: e.TaskID, StepID: d.StepID, Round: event.Round, ParticipantID: d.Verdict.SeatID,
		DeciderType: api.TypeOf(d.Verdict.Decider), DeciderID: d.Verdict.Decider.ID, Role: d.Verdict.Role,
		Decision: d.Word, Comment: d.Comment, Late: d.Late, CreatedAt: e.At.Time(),
	}
}

// Activity returns the entry's lines of the audit trail.
func (e *Entry) Activity() []api.Activity {
	actorType := api.TypeOf(e.Actor)
	if e.Actor.ID == "" {
		actorType = "system"
	}
	lines := make([]api.Activity, len(e.Events))
	for i, event := range e.Events {
		lines[i] = api.Activity{
			Seq: e.FirstSeq + int64(i), At: e.At.Time(), Action: string(event.Action),
			ActorType: actorType, ActorID: e.Actor.ID, Round: event.Round, Details: e.details(event),
		}
	}
	return lines
}

// Published returns the entry's lines as events for other systems.
func (e *Entry) Published() []api.Event {
	events := make([]api.Event, len(e.Events))
	for i, line := range e.Activity() {
		events[i] = api.Event{ID: fmt.Sprintf("%s-%d", e.ID, line.Seq), TaskID: e.TaskID, WorkflowID: e.WorkflowID, StepID: e.StepID, Activity: line}
	}
	return events
}

func (e *Entry) details(event Event) any {
	if event.Action == DecisionRecorded {
		return e.Decision()
	}
	details := api.Details{
		Party: api.PartyOf(event.Who), Role: event.Role, From: event.From, To: event.To, Cause: string(event.Cause),
		Reason: event.Reason, SeatID: event.SeatID, RunID: event.RunID, SessionID: event.SessionID,
		Handoff: (*api.Handoff)(event.Handoff),
	}
	if event.Action == TaskMoved {
		details.DecisionIDs = append([]string{}, event.DecisionIDs...)
	}
	return details
}
