// Package workflow is the model of a workflow once its file has been read:
// ordered steps, what entering each one does, and the moves that leave it.
package workflow

import (
	"cmp"
	"slices"
	"time"

	"quorate/internal/policy"
)

// File is what one workflow file holds. Its workflows have no version yet.
type File struct {
	Workflows []*Workflow
	Warnings  []string
}

// Origin says where a stored version came from.
type Origin struct {
	Author   string
	PushedAt time.Time
	// SourceID names the text of the file, if that was kept.
	SourceID string
}

// Workflow is one version of a definition. It is not changed once it has been asked about its gates,
// since the answers are kept, and all the tasks of a process share it.
type Workflow struct {
	ID string
	// Version counts from 1. It is 0 until the workflow is stored.
	Version     int
	Name        string
	StartStepID string
	// Prompt goes before each step's own.
	Prompt string
	// AgentsMayRequest lets an agent create a task, to ask for approval.
	AgentsMayRequest bool
	// Steps are in the order of their positions.
	Steps  []Step
	Origin Origin

	gating gating
}

// Step is a place where a task can stand.
type Step struct {
	ID     string
	Name   string
	Prompt string
	// AgentID runs the tasks that have no assignee.
	AgentID        string
	WIPLimit       int
	MaxRounds      int
	OverdueSeconds float64
	Seats          []TemplateSeat

	// TurnTimeout bounds each turn at the step, unless it is 0.
	TurnTimeout time.Duration
	// RequiresSignal keeps the runner's turn from moving the task unless the runner has called hand_off.
	RequiresSignal bool

	// On entry, Casts are made first, so that Wakes reach the new seats.
	Casts []Cast
	Wakes []Wake
	// A step has Moves or a Gate. The rules read either as its Gating's Exits.
	Moves []Move
	Gate  *Gate
	// TurnWakes happen when the runner's turn ends and the task stays.
	TurnWakes []Wake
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
	Role             policy.Role
	AgentID          string
	UserID           string
	DecisionRequired bool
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
	Role            policy.Role
	AllowSelfReview bool
}

// Wake queues a run for one agent, for the runner, or for each seat of a role.
type Wake struct {
	// Role is policy.Runner or a seated role, and is empty where AgentID is set.
	Role    policy.Role
	AgentID string
	Reason  string
}

// Move leaves a step. With no guard it fires when the runner's turn ends.
type Move struct {
	// To is a step of the workflow, unless the guard is one that can never fire.
	To               string
	Guard            *policy.Guard
	RequiresApproval bool
}

// Gate is a gate that is written as requirements.
type Gate struct {
	// Pass and Reject are other steps of the workflow.
	Pass, Reject string
	// Require holds requirements that must all be met. Their Index is set when the gate is compiled.
	Require         []policy.Requirement
	RemindAfter     time.Duration
	AllowSelfReview bool
	PassIfNoneApply bool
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

// Agents returns the ids of the agents that the workflow names, with repeats.
func (w *Workflow) Agents() []string {
	var ids []string
	for _, step := range w.Steps {
		ids = append(append(ids, step.AgentID), w.Gating(step.ID).Everyone.Agents...)
		for _, seat := range step.Seats {
			ids = append(ids, seat.AgentID)
		}
		for _, wake := range slices.Concat(step.Wakes, step.TurnWakes) {
			ids = append(ids, wake.AgentID)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// People returns the ids of the people whom the workflow names, with repeats.
func (w *Workflow) People() (ids []string) {
	for _, step := range w.Steps {
		ids = append(ids, w.Gating(step.ID).Everyone.People...)
		for _, seat := range step.Seats {
			ids = append(ids, seat.UserID)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// Groups returns the ids of the groups that the workflow names, in order.
func (w *Workflow) Groups() (ids []string) {
	for _, step := range w.Steps {
		ids = append(ids, w.Gating(step.ID).Everyone.Groups...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// IsGate reports whether verdicts can move a task from the step.
func (s *Step) IsGate() bool {
	return s.Gate != nil || slices.ContainsFunc(s.Moves, func(m Move) bool { return m.Guard != nil })
}

// RoundLimit returns how many arrivals agents may cause before a person is needed, or 0 for any number.
func (s *Step) RoundLimit() int { return max(cmp.Or(s.MaxRounds, DefaultMaxRounds), 0) }

// AllowsSelfReview reports whether the step lets an author approve in a role.
func (s *Step) AllowsSelfReview(role policy.Role) bool {
	return s.GateAllowsSelfReview() || slices.ContainsFunc(s.Casts, func(cast Cast) bool { return cast.Role == role && cast.AllowSelfReview })
}

// GateAllowsSelfReview reports whether the step lets an author approve in any seat, whoever gave it.
func (s *Step) GateAllowsSelfReview() bool { return s.Gate != nil && s.Gate.AllowSelfReview }

// Summary names a version, without its steps.
type Summary struct {
	ID      string
	Version int
	Name    string
	Origin  Origin
}

// Summary returns the version's summary.
func (w *Workflow) Summary() Summary { return Summary{w.ID, w.Version, w.Name, w.Origin} }
