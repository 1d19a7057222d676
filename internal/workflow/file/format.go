package file

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"go.yaml.in/yaml/v4"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// The parts of a file, as Format writes them.
type (
	writtenWorkflow struct {
		ID               string        `yaml:"id"`
		Name             string        `yaml:"name,omitempty"`
		Prompt           string        `yaml:"prompt,omitempty"`
		AgentsMayRequest bool          `yaml:"agents_may_request,omitempty"`
		Steps            []writtenStep `yaml:"steps"`
	}
	writtenStep struct {
		ID             string                     `yaml:"id"`
		Name           string                     `yaml:"name,omitempty"`
		IsStart        bool                       `yaml:"is_start_step,omitempty"`
		Prompt         string                     `yaml:"prompt,omitempty"`
		AgentID        string                     `yaml:"agent_profile_id,omitempty"`
		WIPLimit       int                        `yaml:"wip_limit,omitempty"`
		MaxRounds      *int                       `yaml:"max_rounds,omitempty"`
		OverdueAfter   string                     `yaml:"overdue_after,omitempty"`
		RequiresSignal bool                       `yaml:"auto_advance_requires_signal,omitempty"`
		Seats          []writtenSeat              `yaml:"participants,omitempty"`
		Events         map[string][]writtenAction `yaml:"events,omitempty"`
	}
	writtenSeat struct {
		Role             policy.Role `yaml:"role"`
		AgentID          string      `yaml:"agent_profile_id,omitempty"`
		UserID           string      `yaml:"user_id,omitempty"`
		DecisionRequired bool        `yaml:"decision_required"`
	}
	writtenAction struct {
		Type   string        `yaml:"type"`
		Config writtenConfig `yaml:"config,flow,omitempty"`
	}
	writtenConfig struct {
		StepID           string        `yaml:"step_id,omitempty"`
		Guard            *writtenGuard `yaml:"wait_for_quorum,omitempty"`
		RequiresApproval bool          `yaml:"requires_approval,omitempty"`
		Role             policy.Role   `yaml:"role,omitempty"`
		AllowSelfReview  bool          `yaml:"allow_self_review,omitempty"`
		Target           string        `yaml:"target,omitempty"`
		Reason           string        `yaml:"reason,omitempty"`
	}
	writtenGuard struct {
		Role      policy.Role      `yaml:"role,omitempty"`
		Threshold policy.Threshold `yaml:"threshold,omitempty"`
		// Faulty is no key of a guard, so that the file needs force again, and its move still never fires.
		Faulty bool `yaml:"faulty,omitempty"`
	}
)

// Format writes a file that compiles to a version which was stored without its text. None of those has a gate block.
func Format(w *workflow.Workflow) ([]byte, error) {
	written := writtenWorkflow{ID: w.ID, Name: unlessSame(w.Name, w.ID), Prompt: w.Prompt, AgentsMayRequest: w.AgentsMayRequest}
	for i := range w.Steps {
		if w.Steps[i].Gate != nil {
			return nil, errors.New("a workflow with a gate block was stored without its file")
		}
		step := writeStep(&w.Steps[i])
		step.IsStart = i > 0 && step.ID == w.StartStepID
		written.Steps = append(written.Steps, step)
	}
	text, err := yaml.Dump(written, yaml.WithV3Defaults(), yaml.WithIndent(2), yaml.WithLineWidth(-1))
	return fmt.Appendf(nil, "# Version %d was stored without its file. This one is equivalent.\n%s", w.Version, text), err
}

func unlessSame(name, id string) string {
	if name == id {
		return ""
	}
	return name
}

func writeStep(step *workflow.Step) writtenStep {
	written := writtenStep{
		ID: step.ID, Name: unlessSame(step.Name, step.ID), Prompt: step.Prompt, AgentID: step.AgentID,
		WIPLimit: step.WIPLimit, RequiresSignal: step.RequiresSignal, Events: map[string][]writtenAction{},
	}
	if step.MaxRounds != 0 {
		written.MaxRounds = new(step.RoundLimit())
	}
	if step.OverdueSeconds > 0 {
		written.OverdueAfter = time.Duration(step.OverdueSeconds * float64(time.Second)).Round(time.Microsecond).String()
	}
	for _, seat := range step.Seats {
		written.Seats = append(written.Seats, writtenSeat(seat))
	}
	add := func(trigger string, action writtenAction) {
		written.Events[trigger] = append(written.Events[trigger], action)
	}
	for _, cast := range step.Casts {
		add(onEnter, writtenAction{ensureSeat, writtenConfig{Role: cast.Role, AllowSelfReview: cast.AllowSelfReview}})
	}
	for _, wake := range step.Wakes {
		add(onEnter, writeWake(wake))
	}
	for _, move := range rejectionsFirst(step.Moves) {
		config := writtenConfig{StepID: move.To, RequiresApproval: move.RequiresApproval}
		if guard := move.Guard; guard != nil {
			config.Guard = &writtenGuard{Role: guard.Role, Threshold: guard.Threshold, Faulty: guard.Variant != policy.WaitForQuorum}
		}
		add(onTurnComplete, writtenAction{moveToStep, config})
	}
	for _, wake := range step.TurnWakes {
		add(onTurnComplete, writeWake(wake))
	}
	return written
}

func writeWake(wake workflow.Wake) writtenAction {
	switch {
	case wake.AgentID != "":
		return writtenAction{queueRun, writtenConfig{Target: "agent_profile_id:" + wake.AgentID, Reason: wake.Reason}}
	case wake.Role == policy.Runner:
		return writtenAction{autoStartAgent, writtenConfig{Reason: wake.Reason}}
	}
	return writtenAction{queueRunForEach, writtenConfig{Role: wake.Role, Reason: wake.Reason}}
}

// rejectionsFirst lists each rejection ahead of all_decide, as the rules try them, and as a file now must.
func rejectionsFirst(moves []workflow.Move) []workflow.Move {
	at := slices.IndexFunc(moves, func(m workflow.Move) bool { return m.Guard != nil && m.Guard.Threshold == policy.AllDecide })
	if at < 0 {
		return moves
	}
	rejections := slices.DeleteFunc(slices.Clone(moves[at:]), func(m workflow.Move) bool { return !m.OnVeto() })
	return slices.Concat(moves[:at], rejections, slices.DeleteFunc(slices.Clone(moves[at:]), workflow.Move.OnVeto))
}
