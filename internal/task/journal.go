package task

import "quorate/internal/policy"

// Entry is the record of one commit, and never changes. It is both the task's trail and what the stream must follow up.
// Each version of a task has exactly one, written in the same transaction as the head.
//
// Format 1 also used the numbers 11 and 13.
type Entry struct {
	Format1 bool `cbor:"-"`
	// ID is how the writer of a commit in doubt knows its own.
	ID           string             `cbor:"1,keyasint"`
	TaskID       string             `cbor:"2,keyasint"`
	FirstVersion int64              `cbor:"3,keyasint"`
	Version      int64              `cbor:"4,keyasint"`
	At           Instant            `cbor:"5,keyasint"`
	Actor        policy.Participant `cbor:"6,keyasint"`
	WorkflowID   string             `cbor:"7,keyasint,omitempty"`
	StepID       string             `cbor:"8,keyasint,omitempty"`
	FirstSeq     int64              `cbor:"9,keyasint"`
	Events       []Event            `cbor:"10,keyasint,omitempty"`

	// KeyID is the key that the actor used, or that got its token.
	KeyID string `cbor:"30,keyasint,omitempty"`

	// Each of Losses may end a session.
	Losses []Loss `cbor:"17,keyasint,omitempty"`
	// Relisted are the listings that came or went.
	Relisted []Listing `cbor:"19,keyasint,omitempty"`
	// RelistAll means that any may have, because the task was of format 1.
	RelistAll bool `cbor:"12,keyasint,omitempty"`
	// Joined means that a participant or group is new to the task, and may have changed just as it joined.
	Joined bool `cbor:"18,keyasint,omitempty"`
	// Lanes may have a task to admit.
	Lanes []Lane `cbor:"14,keyasint,omitempty"`
	// Unsettled means that the commit left work for another.
	Unsettled bool `cbor:"15,keyasint,omitempty"`
	Deleted   bool `cbor:"16,keyasint,omitempty"`
}

// Event returns the entry's first event of an action, or nil.
func (e *Entry) Event(action Action) *Event {
	return find(e.Events, func(event *Event) bool { return event.Action == action })
}

// Action names a kind of event.
type Action string

// The actions of the trail.
const (
	TaskCreated        Action = "task_created"
	TaskEdited         Action = "task_edited"
	TaskSubmitted      Action = "task_submitted"
	TaskMoved          Action = "task_moved"
	TaskEnded          Action = "task_ended"
	TaskQueued         Action = "task_queued"
	TaskAdmitted       Action = "task_admitted"
	TaskMigrated       Action = "task_migrated"
	TaskReassigned     Action = "task_reassigned"
	TaskStuck          Action = "task_stuck"
	TaskNeedsAttention Action = "task_needs_attention"
	TaskReminded       Action = "task_reminded"
	TaskEscalated      Action = "task_escalated"
	TaskDeleted        Action = "task_deleted"
	DecisionRecorded   Action = "task_decision_recorded"
	DecisionSetAside   Action = "task_decision_set_aside"
	HandoffRecorded    Action = "task_handoff_recorded"
	ParticipantAdded   Action = "task_participant_added"
	ParticipantRemoved Action = "task_participant_removed"
	ParticipantClaimed Action = "task_participant_claimed"
	RunQueued          Action = "run_queued"
	RunClaimed         Action = "run_claimed"
	RunPaused          Action = "run_paused"
	RunFinished        Action = "run_finished"
	RunFailed          Action = "run_failed"
	RunCancelled       Action = "run_cancelled"
	SessionEnded       Action = "session_ended"
)

// Actions lists them all.
var Actions = []Action{
	TaskCreated, TaskEdited, TaskSubmitted, TaskMoved, TaskEnded, TaskQueued, TaskAdmitted,
	TaskMigrated, TaskReassigned, TaskStuck, TaskNeedsAttention, TaskReminded, TaskEscalated, TaskDeleted,
	DecisionRecorded, DecisionSetAside, HandoffRecorded, ParticipantAdded, ParticipantRemoved, ParticipantClaimed, RunQueued,
	RunClaimed, RunPaused, RunFinished, RunFailed, RunCancelled, SessionEnded,
}

// Event is one line of the trail. Each action uses the fields that it needs.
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
	// Comment is a person's own words, where Reason is a code.
	Comment    string               `cbor:"15,keyasint,omitempty"`
	Submission int                  `cbor:"16,keyasint,omitempty"`
	Revision   string               `cbor:"17,keyasint,omitempty"`
	Outcome    Outcome              `cbor:"18,keyasint,omitempty"`
	ApprovedBy []policy.Participant `cbor:"19,keyasint,omitempty"`
	// Requirement names the one that was escalated. Asked and Groups are those whom an escalation or a reminder is for.
	Requirement     string               `cbor:"20,keyasint,omitempty"`
	Asked           []policy.Participant `cbor:"21,keyasint,omitempty"`
	Groups          []string             `cbor:"22,keyasint,omitempty"`
	WorkflowVersion int                  `cbor:"30,keyasint,omitempty"`
	Failure         Failure              `cbor:"23,keyasint,omitzero"`
	// SentBack means that a move by hand took the submission, with that Revision, out of its review.
	SentBack bool `cbor:"24,keyasint,omitempty"`
}

// ChangesWork reports whether the work may be other than it was before the event.
func (e *Event) ChangesWork() bool {
	return e.Action == HandoffRecorded || e.Action == TaskEdited && e.Reason != "labels" || e.Action == RunFinished && e.Role == policy.Runner
}

// Decision is a verdict as the trail keeps it: with its text, and what its decider was told.
type Decision struct {
	Verdict    policy.Verdict `cbor:"1,keyasint"`
	StepID     string         `cbor:"2,keyasint"`
	Word       string         `cbor:"3,keyasint"`
	Comment    string         `cbor:"4,keyasint,omitempty"`
	Late       bool           `cbor:"5,keyasint,omitempty"`
	NotCounted bool           `cbor:"6,keyasint,omitempty"`
}
