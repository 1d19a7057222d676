package api

import (
	"time"

	"quorate/internal/policy"
)

// RunStatus is where a run is in its life.
type RunStatus string

// A run is open while it is queued or held. Held is "claimed" on the wire, a word that seats use too.
const (
	Queued    RunStatus = "queued"
	Held      RunStatus = "claimed"
	Finished  RunStatus = "finished"
	Failed    RunStatus = "failed"
	Cancelled RunStatus = "cancelled"
)

// Open reports whether the run has yet to end.
func (s RunStatus) Open() bool { return s == Queued || s == Held }

// Run is a durable request that a participant take a turn.
type Run struct {
	ID     string `json:"id"`
	TaskID string `json:"task_id"`
	Party
	Role     policy.Role `json:"role" enum:"runner,reviewer,approver,watcher,collaborator"`
	Reason   string      `json:"reason"`
	StepID   string      `json:"step_id"`
	Round    int         `json:"round"`
	Status   RunStatus   `json:"status" enum:"queued,claimed,finished,failed,cancelled"`
	Attempt  int         `json:"attempt" doc:"How many times it has been claimed."`
	QueuedAt time.Time   `json:"queued_at"`
	Voted    bool        `json:"voted,omitempty" doc:"Its holder has approved or rejected during this attempt."`
	Failures int         `json:"failures,omitempty" doc:"How many of its three tries have failed."`
	Failure  Failure     `json:"failure,omitzero" doc:"Why the last of those did."`
	RetryAt  time.Time   `json:"retry_at,omitzero" doc:"It is queued, but cannot be claimed until then."`
}

// Failure is why a try failed. It has no free text, since a command's output may hold secrets.
type Failure struct {
	Cause    FailureCause `json:"cause" enum:"exit_code,signal,timeout,cannot_start,bad_handoff,bad_revision,git,unknown,lease_expired"`
	ExitCode int          `json:"exit_code,omitempty" doc:"With the cause exit_code."`
	Signal   int          `json:"signal,omitempty" doc:"With the cause signal: its number."`
}

// FailureCause is a kind of failure.
type FailureCause string

// The causes of failure. A worker may report any but the last.
const (
	FailureExitCode     FailureCause = "exit_code"
	FailureSignal       FailureCause = "signal"
	FailureTimeout      FailureCause = "timeout"
	FailureCannotStart  FailureCause = "cannot_start"
	FailureBadHandoff   FailureCause = "bad_handoff"
	FailureBadRevision  FailureCause = "bad_revision"
	FailureGit          FailureCause = "git"
	FailureUnknown      FailureCause = "unknown"
	FailureLeaseExpired FailureCause = "lease_expired"
)

// RunReply carries one run.
type RunReply struct {
	Run Run `json:"run"`
}

// RunList is a page of runs.
type RunList struct {
	Runs []Run `json:"runs"`
	More
}

// Items implements List.
func (l RunList) Items() []Run { return l.Runs }

// The bounds of a lease, in seconds.
const (
	DefaultLeaseSeconds = 360
	MaxLeaseSeconds     = 3600
)

// RunClaim asks for one of the caller's queued runs.
type RunClaim struct {
	TaskID       string `json:"task_id,omitempty" doc:"Look at this task alone. Unlike the inbox, that never lags."`
	LeaseSeconds int    `json:"lease_seconds,omitempty" minimum:"1" doc:"360 if left out, and at most 3600. Each heartbeat renews it."`
	WaitSeconds  int    `json:"wait_seconds,omitempty" minimum:"0" maximum:"20" doc:"How long the server may wait for a run. One that does not wait answers at once, with Retry-After."`
}

// Turn is a claimed run, with all that its agent needs.
type Turn struct {
	Run            Run        `json:"run"`
	Task           Task       `json:"task"`
	Prompt         string     `json:"prompt" doc:"The step's prompt, the task, the handoff, the feedback, and what to do."`
	Handoff        Handoff    `json:"handoff"`
	Feedback       []Decision `json:"feedback" doc:"The decisions that sent the task back."`
	Token          string     `json:"token"`
	MCPURL         string     `json:"mcp_url"`
	LeaseSeconds   int        `json:"lease_seconds"`
	TimeoutSeconds float64    `json:"timeout_seconds,omitempty" doc:"The step's turn_timeout. No heartbeat extends it."`
	CanWait        bool       `json:"can_wait,omitempty" doc:"This server waits, so GET /tasks/{id}/turn can tell at once when the run ends."`
}

// TurnEnd completes a run.
type TurnEnd struct {
	Outcome RunStatus `json:"outcome,omitempty" doc:"finished, the default, or failed."`
	Handoff Handoff   `json:"handoff,omitzero" doc:"Taken from a runner's finished turn alone."`
	Failure Failure   `json:"failure,omitzero" doc:"Why a failed turn failed."`
}

// HandedOff answers a runner's word that its work is ready.
type HandedOff struct {
	StepID  string `json:"step_id"`
	Round   int    `json:"round"`
	Pending bool   `json:"pending" doc:"The handoff takes effect when the turn finishes."`
	Note    string `json:"note"`
}

// WakeRequest asks a participant for another turn.
type WakeRequest struct {
	Party
	Reason string `json:"reason,omitempty"`
}

// TaskContext is what an agent is told about its task.
type TaskContext struct {
	Task     Task          `json:"task"`
	Step     StepName      `json:"step"`
	Prompt   string        `json:"prompt"`
	Roles    []policy.Role `json:"roles"`
	Handoff  Handoff       `json:"handoff"`
	Feedback []Decision    `json:"feedback"`
	Snapshot Snapshot      `json:"snapshot"`
}

// StepName identifies a step.
type StepName struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}
