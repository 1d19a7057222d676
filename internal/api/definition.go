package api

import "quorate/internal/policy"

// Workflow is one version of a workflow, as it was compiled from its file.
type Workflow struct {
	WorkflowVersion
	StartStepID      string `json:"start_step_id"`
	Prompt           string `json:"prompt,omitempty"`
	AgentsMayRequest bool   `json:"agents_may_request,omitempty"`
	Steps            []Step `json:"steps"`
}

// Step is a place where a task can stand.
type Step struct {
	ID                 string         `json:"id"`
	Name               string         `json:"name"`
	Prompt             string         `json:"prompt,omitempty"`
	AgentID            string         `json:"agent_profile_id,omitempty"`
	WIPLimit           int            `json:"wip_limit,omitempty"`
	MaxRounds          *int           `json:"max_rounds,omitempty" doc:"10 if absent. 0 is no limit."`
	OverdueSeconds     float64        `json:"overdue_after_seconds,omitempty"`
	TurnTimeoutSeconds float64        `json:"turn_timeout_seconds,omitempty"`
	RequiresSignal     bool           `json:"auto_advance_requires_signal,omitempty"`
	Seats              []TemplateSeat `json:"participants,omitempty"`
	Casts              []Cast         `json:"casts,omitempty"`
	Wakes              []Wake         `json:"wakes,omitempty"`
	Moves              []Move         `json:"moves,omitempty"`
	Gate               *Gate          `json:"gate,omitempty"`
	TurnWakes          []Wake         `json:"turn_wakes,omitempty"`
	End                bool           `json:"end,omitempty" doc:"A task that comes here has an outcome."`
}

// TemplateSeat seats an agent or a person on every task, at one step.
type TemplateSeat struct {
	Role             policy.Role `json:"role"`
	AgentID          string      `json:"agent_profile_id,omitempty"`
	UserID           string      `json:"user_id,omitempty"`
	DecisionRequired bool        `json:"decision_required"`
}

// Cast seats one agent in a deciding role that has nobody.
type Cast struct {
	Role            policy.Role `json:"role"`
	AllowSelfReview bool        `json:"allow_self_review,omitempty"`
}

// Wake queues a run for one agent, for the runner, or for each seat of a role.
type Wake struct {
	Role    policy.Role `json:"role,omitempty"`
	AgentID string      `json:"agent_profile_id,omitempty"`
	Reason  string      `json:"reason,omitempty"`
}

// Move leaves a step. With no guard it fires when the runner's turn ends.
type Move struct {
	To               string     `json:"to"`
	Guard            *GuardRule `json:"guard,omitempty"`
	RequiresApproval bool       `json:"requires_approval,omitempty"`
}

// GuardRule is the condition on a move.
type GuardRule struct {
	Variant   string           `json:"variant"`
	Role      policy.Role      `json:"role"`
	Threshold policy.Threshold `json:"threshold"`
}

// Gate is a gate that is written as requirements.
type Gate struct {
	Pass               string            `json:"pass"`
	Reject             string            `json:"reject"`
	Require            []RequirementRule `json:"require"`
	RemindAfterSeconds float64           `json:"remind_after_seconds,omitempty"`
	AllowSelfReview    bool              `json:"allow_self_review,omitempty"`
	PassIfNoneApply    bool              `json:"pass_if_none_apply,omitempty"`
}

// RequirementRule is a requirement as its workflow states it.
type RequirementRule struct {
	Name string `json:"name"`
	Panel
	Roles           []policy.Role     `json:"roles,omitempty"`
	Codeowners      bool              `json:"codeowners,omitempty"`
	Threshold       policy.Threshold  `json:"threshold,omitempty"`
	WhenPaths       []string          `json:"when_paths,omitempty"`
	WhenLabels      []string          `json:"when_labels,omitempty"`
	UnlessOnlyPaths []string          `json:"unless_only_paths,omitempty"`
	Escalate        *Escalation       `json:"escalate,omitempty"`
	AllOf           []RequirementRule `json:"all_of,omitempty"`
	AnyOf           []RequirementRule `json:"any_of,omitempty"`
}

// Escalation widens who may meet a requirement.
type Escalation struct {
	AfterSeconds float64 `json:"after_seconds"`
	Panel
}
