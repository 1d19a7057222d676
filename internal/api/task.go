package api

import (
	"time"
)

// Task is a piece of work, where it stands, and who takes part in it.
type Task struct {
	ID              string       `json:"id"`
	Title           string       `json:"title"`
	Description     string       `json:"description"`
	WorkflowID      string       `json:"workflow_id"`
	WorkflowVersion int          `json:"workflow_version"`
	StepID          string       `json:"step_id"`
	Round           int          `json:"round" doc:"Each arrival at a step starts a new round."`
	Queued          bool         `json:"queued" doc:"The task waits for room under its step's wip_limit."`
	Assignee        string       `json:"assignee_agent_profile_id"`
	Runner          string       `json:"runner_agent_profile_id" doc:"The assignee, else the step's agent."`
	Requester       string       `json:"requester_agent_profile_id,omitempty" doc:"The agent that asked for this approval."`
	Seats           []Seat       `json:"seats"`
	Handoff         Handoff      `json:"handoff" doc:"The work under review."`
	PullRequest     *PullRequest `json:"pull_request,omitempty" doc:"Present if the task gates one."`
	Labels          []string     `json:"labels"`
	Authors         []Party      `json:"authors" doc:"Those who have had a hand in the work."`
	Submission      Submission   `json:"submission"`
	GivenRevision   string       `json:"given_revision,omitempty" doc:"The last revision that was given at creation or submitted."`
	Outcome         Outcome      `json:"outcome" enum:",released,overridden,rejected,cancelled" doc:"Empty while the task is open."`
	Release         *Release     `json:"release,omitempty" doc:"Present if the outcome is released or overridden."`
	Quorum          Snapshot     `json:"quorum"`
	CreatedAt       time.Time    `json:"created_at"`
	UpdatedAt       time.Time    `json:"updated_at"`
	RoundStartedAt  time.Time    `json:"round_started_at"`
}

// Handoff points reviewers at the work.
type Handoff struct {
	Summary  string   `json:"summary,omitempty"`
	URL      string   `json:"url,omitempty"`
	Revision string   `json:"revision,omitempty"`
	Paths    []string `json:"paths,omitempty" doc:"The files that the work changes. Requirements go by them only if an admin key gave them."`
}

// IsZero reports whether the handoff says nothing.
func (h Handoff) IsZero() bool { return h.Summary+h.URL+h.Revision == "" && len(h.Paths) == 0 }

// TaskReply carries one task.
type TaskReply struct {
	Task Task `json:"task"`
}

// TaskList is a page of tasks.
type TaskList struct {
	Tasks []Task `json:"tasks"`
	More
}

// Items implements List.
func (l TaskList) Items() []Task { return l.Tasks }

// NewTask asks for a task.
type NewTask struct {
	Title       string    `json:"title"`
	ID          string    `json:"id,omitempty" doc:"Generated if left out."`
	Description string    `json:"description,omitempty"`
	WorkflowID  *string   `json:"workflow_id,omitempty" doc:"office-default if left out. The empty string makes a task with no step."`
	StepID      string    `json:"step_id,omitempty" doc:"The workflow's start step if left out."`
	Assignee    string    `json:"assignee_agent_profile_id,omitempty"`
	Reviewers   []Nominee `json:"reviewers,omitempty"`
	Approvers   []Nominee `json:"approvers,omitempty"`
	Handoff     Handoff   `json:"handoff,omitzero"`
	Labels      []string  `json:"labels,omitempty"`
}

// TaskEdit changes a task's labels, or its text while it is open and stands before its first gate.
type TaskEdit struct {
	Title       *string   `json:"title,omitempty"`
	Description *string   `json:"description,omitempty"`
	Labels      *[]string `json:"labels,omitempty" doc:"Replaces the labels. Taking one off never lifts a requirement."`
}

// ManualMove sends a task to a step by hand.
type ManualMove struct {
	StepID string `json:"step_id"`
	Reason string `json:"reason,omitempty" doc:"Needed for a move forward over a gate. The reason of a move back is feedback."`
	Round  int    `json:"round,omitempty" minimum:"1" doc:"The round that was seen. If it is over, the move is refused."`
}

// MoveList is the moves that the caller may make by hand, in the order of the steps.
type MoveList struct {
	Moves []PossibleMove `json:"moves"`
}

// PossibleMove is a step that a task may be sent to.
type PossibleMove struct {
	StepID   string `json:"step_id"`
	Override bool   `json:"override" doc:"The move goes forward over a gate, and needs a reason."`
}

// Reassignment names a task's new assignee.
type Reassignment struct {
	AgentID string `json:"agent_profile_id" doc:"The empty string unassigns."`
	Reason  string `json:"reason,omitempty"`
}

// TaskFilter narrows a list of tasks.
type TaskFilter struct {
	WorkflowID string `query:"workflow_id"`
	StepID     string `query:"step_id"`
	State      string `query:"state" doc:"clear, awaiting or stuck."`
	Attention  string `query:"attention" doc:"true, false, or one attention code."`
	WaitingOn  string `query:"waiting_on" doc:"The user id of a person whose verdict is awaited, by name or as a member of a group. The longest wait comes first."`
	Query      string `query:"q" doc:"Words that the title has, in any order and case; or a task's id."`
	Label      string `query:"label"`
	Outcome    string `query:"outcome" doc:"open, ended, or one of released, overridden, rejected and cancelled."`
	Brief      bool   `query:"brief" doc:"Leave description, handoff and seats empty."`
}
