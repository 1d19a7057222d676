package api

import "quorate/internal/policy"

// Snapshot says whether a task waits, for whom, and why.
type Snapshot struct {
	StepID              string        `json:"step_id"`
	Round               int           `json:"round"`
	Guards              []Guard       `json:"guards"`
	ReevaluationBlocked bool          `json:"reevaluation_blocked" doc:"The round has a verdict, and the task has no active session."`
	State               policy.State  `json:"state" enum:"clear,awaiting,stuck"`
	SelectedGuard       *int          `json:"selected_guard" doc:"The index of the guard that explains the state."`
	WaitingOn           []Awaited     `json:"waiting_on"`
	WaitingOnGroups     []string      `json:"waiting_on_groups"`
	Attention           []Attention   `json:"attention"`
	Requirements        []Requirement `json:"requirements" doc:"What the task needs in order to pass its gate."`
	Findings            []Finding     `json:"findings" doc:"All of the above in words, most pressing first."`
}

// Guard is the progress of one guarded move.
type Guard struct {
	TargetStepID  string           `json:"target_step_id"`
	Role          policy.Role      `json:"role"`
	Threshold     policy.Threshold `json:"threshold"`
	RequiredCount int              `json:"required_count"`
	ReceivedCount int              `json:"received_count"`
	Satisfied     bool             `json:"satisfied"`
	Reason        policy.Reason    `json:"reason,omitempty" enum:"guard_variant_unrecognized,decision_store_unwired,participant_store_unwired,evaluation_error,slate_empty,threshold_unrecognized,threshold_unsatisfiable,threshold_not_met"`
	Error         string           `json:"error,omitempty"`
}

// Awaited is someone whose verdict could move the task.
type Awaited struct {
	Role        policy.Role `json:"role" enum:"reviewer,approver"`
	Participant string      `json:"participant"`
	Type        string      `json:"type" enum:"agent,user"`
}

// Attention is something that a person should look at. It never votes or moves a task.
type Attention struct {
	Code        AttentionCode `json:"code" enum:"no_verdict,run_failed,agent_deleted,overdue,round_limit,no_runner,unknown_participant,author_seated,objection,needs_move,unclaimed,from_stranger,merged_unreleased"`
	Participant string        `json:"participant,omitempty"`
}

// AttentionCode says what needs a look.
type AttentionCode string

// The attention codes.
const (
	NoVerdict          AttentionCode = "no_verdict"
	RunFailed          AttentionCode = "run_failed"
	AgentDeleted       AttentionCode = "agent_deleted"
	Overdue            AttentionCode = "overdue"
	RoundLimit         AttentionCode = "round_limit"
	NoRunner           AttentionCode = "no_runner"
	UnknownParticipant AttentionCode = "unknown_participant"
	AuthorSeated       AttentionCode = "author_seated"
	Objection          AttentionCode = "objection"
	NeedsMove          AttentionCode = "needs_move"
	Unclaimed          AttentionCode = "unclaimed"
	FromStranger       AttentionCode = "from_stranger"
	MergedUnreleased   AttentionCode = "merged_unreleased"
)
