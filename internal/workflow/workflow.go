// Package workflow is the model of a workflow once its file has been read:
// ordered steps, what entering each one does, and the moves that leave it.
// The JSON form of these types is both what is stored and what the API shows.
package workflow

import (
	"slices"

	"quorate/internal/policy"
)

// File is what one workflow file holds. Its workflows have no version yet.
type File struct {
	Workflows []*Workflow
	Warnings  []string
}

// Workflow is one immutable version of a definition.
type Workflow struct {
	ID string `json:"id"`
	// Version counts from 1. It is 0 until the workflow is stored.
	Version     int    `json:"version"`
	Name        string `json:"name"`
	StartStepID string `json:"start_step_id"`
	// Prompt goes before each step's own.
	Prompt string `json:"prompt,omitempty"`
	// Steps are in the order of their positions.
	Steps []Step `json:"steps"`

	gating gating
}

// Step is a place where a task can stand.
type Step struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Prompt string `json:"prompt,omitempty"`
	// AgentID runs the tasks that have no assignee.
	AgentID        string         `json:"agent_profile_id,omitempty"`
	WIPLimit       int            `json:"wip_limit,omitempty"`
	MaxRounds      int            `json:"max_rounds,omitempty"`
	OverdueSeconds float64        `json:"overdue_after_seconds,omitempty"`
	Seats          []TemplateSeat `json:"participants,omitempty"`

	// RequiresSignal keeps the runner's turn from moving the task unless the runner has called hand_off.
	RequiresSignal bool `json:"auto_advance_requires_signal,omitempty"`

	// On entry, Casts are made first, so that Wakes reach the new seats.
	Casts []Cast `json:"casts,omitempty"`
	Wakes []Wake `json:"wakes,omitempty"`
	// Moves are tried in order, and the first that applies wins.
	Moves []Move `json:"moves,omitempty"`
	// TurnWakes happen when the runner's turn ends and the task stays.
	TurnWakes []Wake `json:"turn_wakes,omitempty"`
}

// A step's MaxRounds is a number, or 0 for DefaultMaxRounds, or NoRoundLimit.
const (
	DefaultMaxRounds = 10
	NoRoundLimit     = -1
)

// TaskPrompt stands for the task's title and description in a step's prompt.
const TaskPrompt = "{{task_prompt}}"

// TemplateSeat seats an agent or a person on every task, at this step alone.
type TemplateSeat struct {
	Role             policy.Role `json:"role"`
	AgentID          string      `json:"agent_profile_id,omitempty"`
	UserID           string      `json:"user_id,omitempty"`
	DecisionRequired bool        `json:"decision_required"`
}

// Holder returns who sits in the seat.
func (t TemplateSeat) Holder() policy.Participant {
	if t.UserID != "" {
		return policy.Person(t.UserID)
	}
	return policy.Agent(t.AgentID)
}

// Cast seats one agent in a deciding role whose slate is empty.
type Cast struct {
	Role            policy.Role `json:"role"`
	AllowSelfReview bool        `json:"allow_self_review,omitempty"`
}

// Wake queues a run for one agent, for the runner, or for each seat of a role.
type Wake struct {
	// Role is policy.Runner or a seated role, and is empty where AgentID is set.
	Role    policy.Role `json:"role,omitempty"`
	AgentID string      `json:"agent_profile_id,omitempty"`
	Reason  string      `json:"reason,omitempty"`
}

// Move leaves a step. With no guard it fires when the runner's turn ends.
type Move struct {
	// To is a step of the workflow, unless the guard is one that can never fire.
	To               string        `json:"to"`
	Guard            *policy.Guard `json:"guard,omitempty"`
	RequiresApproval bool          `json:"requires_approval,omitempty"`
}

// OnVeto reports whether a rejection is what fires the move.
func (m Move) OnVeto() bool { return m.Guard != nil && m.Guard.Threshold == policy.AnyReject }

// Position returns a step's place in the order, or -1.
func (w *Workflow) Position(stepID string) int {
	for i := range w.Steps {
		if w.Steps[i].ID == stepID {
			return i
		}
	}
	return -1
}

// Step returns the step with this id, or nil.
func (w *Workflow) Step(id string) *Step {
	if at := w.Position(id); at >= 0 {
		return &w.Steps[at]
	}
	return nil
}

// StepIDs returns the ids of the steps, in order.
func (w *Workflow) StepIDs() []string {
	ids := make([]string, len(w.Steps))
	for i := range w.Steps {
		ids[i] = w.Steps[i].ID
	}
	return ids
}

// EndsAt reports whether a step is the last, and no move leaves it.
func (w *Workflow) EndsAt(stepID string) bool {
	last := len(w.Steps) - 1
	return last >= 0 && w.Steps[last].ID == stepID && len(w.Steps[last].Moves) == 0
}

// Agents returns the ids of the agents that the workflow names, with repeats.
func (w *Workflow) Agents() []string {
	var ids []string
	for _, step := range w.Steps {
		ids = append(ids, step.AgentID)
		for _, seat := range step.Seats {
			ids = append(ids, seat.AgentID)
		}
		for _, wake := range slices.Concat(step.Wakes, step.TurnWakes) {
			ids = append(ids, wake.AgentID)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// IsGate reports whether any move from the step is guarded.
func (s *Step) IsGate() bool {
	return slices.ContainsFunc(s.Moves, func(m Move) bool { return m.Guard != nil })
}

// Heeds reports whether a guard of the step names the role.
func (s *Step) Heeds(role policy.Role) bool {
	return slices.ContainsFunc(s.Moves, func(m Move) bool { return m.Guard != nil && m.Guard.Role == role })
}
