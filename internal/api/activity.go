package api

import (
	"time"

	"quorate/internal/policy"
)

// Activity is one line of a task's audit trail.
type Activity struct {
	Seq       int64     `json:"seq"`
	At        time.Time `json:"at"`
	Action    string    `json:"action"`
	ActorType string    `json:"actor_type" enum:"agent,user,system"`
	ActorID   string    `json:"actor_id"`
	Round     int       `json:"round" doc:"The round that it belongs to. A move belongs to the round that it ends."`
	Details   any       `json:"details" doc:"A Decision for task_decision_recorded, and otherwise Details."`
}

// Details holds whichever particulars an action has.
type Details struct {
	Party
	Role        policy.Role `json:"role,omitempty"`
	From        string      `json:"from,omitempty"`
	To          string      `json:"to,omitempty"`
	Cause       string      `json:"cause,omitempty" enum:"quorum,turn,manual,override,submission"`
	DecisionIDs []string    `json:"decision_ids,omitzero"`
	Reason      string      `json:"reason,omitempty"`
	SeatID      string      `json:"seat_id,omitempty"`
	RunID       string      `json:"run_id,omitempty"`
	SessionID   string      `json:"session_id,omitempty"`
	Handoff     *Handoff    `json:"handoff,omitempty"`
	Failure     Failure     `json:"failure,omitzero"`
	Comment     string      `json:"comment,omitempty" doc:"A person's own words, where reason is a code."`
	Submission  int         `json:"submission,omitempty" doc:"The number of the submission that was submitted, moved to a gate, or ended."`
	Revision    string      `json:"revision,omitempty"`
	Outcome     Outcome     `json:"outcome,omitempty" enum:"released,overridden,rejected,cancelled"`
	ApprovedBy  []string    `json:"approved_by,omitempty"`
	Requirement string      `json:"requirement,omitempty"`
	Asked       []Party     `json:"asked,omitempty" doc:"Those whom a reminder or an escalation is for, beside groups."`
	Groups      []string    `json:"groups,omitempty"`
	SentBack    bool        `json:"sent_back,omitempty" doc:"A move by hand took the submission, with that revision, out of its review."`
}

// ActivityList is a page of the audit trail.
type ActivityList struct {
	Activity []Activity `json:"activity"`
	More
}

// Items implements List.
func (l ActivityList) Items() []Activity { return l.Activity }

// Event is an Activity as it is published to other systems.
type Event struct {
	// ID is the same each time that the event is delivered.
	ID         string `json:"id"`
	TaskID     string `json:"task_id"`
	WorkflowID string `json:"workflow_id"`
	// StepID is where the task stood once the commit was done.
	StepID string `json:"step_id"`
	Activity
}
