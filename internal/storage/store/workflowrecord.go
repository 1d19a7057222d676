package store

import (
	"time"

	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// The records of a workflow have named fields, where all others have numbered ones. They are read once, so their size matters little.

type summaryRecord struct {
	ID       string       `cbor:"id"`
	Version  int          `cbor:"version"`
	Name     string       `cbor:"name"`
	Author   string       `cbor:"author,omitempty"`
	PushedAt task.Instant `cbor:"pushed_at,omitempty"`
	SourceID string       `cbor:"source_id,omitempty"`
}

type workflowRecord struct {
	summaryRecord
	StartStepID      string       `cbor:"start_step_id"`
	Prompt           string       `cbor:"prompt,omitempty"`
	AgentsMayRequest bool         `cbor:"agents_may_request,omitempty"`
	Steps            []stepRecord `cbor:"steps"`
}

type stepRecord struct {
	ID             string        `cbor:"id"`
	Name           string        `cbor:"name"`
	Prompt         string        `cbor:"prompt,omitempty"`
	AgentID        string        `cbor:"agent_profile_id,omitempty"`
	WIPLimit       int           `cbor:"wip_limit,omitempty"`
	MaxRounds      int           `cbor:"max_rounds,omitempty"`
	OverdueSeconds float64       `cbor:"overdue_after_seconds,omitempty"`
	TurnTimeout    time.Duration `cbor:"turn_timeout,omitempty"`
	RequiresSignal bool          `cbor:"requires_signal,omitempty"`
	Seats          []seatRecord  `cbor:"participants,omitempty"`
	Casts          []castRecord  `cbor:"casts,omitempty"`
	Wakes          []wakeRecord  `cbor:"wakes,omitempty"`
	Moves          []moveRecord  `cbor:"moves,omitempty"`
	Gate           *gateRecord   `cbor:"gate,omitempty"`
	TurnWakes      []wakeRecord  `cbor:"turn_wakes,omitempty"`
}

type seatRecord struct {
	Role             policy.Role `cbor:"role"`
	AgentID          string      `cbor:"agent_profile_id,omitempty"`
	UserID           string      `cbor:"user_id,omitempty"`
	DecisionRequired bool        `cbor:"decision_required"`
}

type castRecord struct {
	Role            policy.Role `cbor:"role"`
	AllowSelfReview bool        `cbor:"allow_self_review,omitempty"`
}

type wakeRecord struct {
	Role    policy.Role `cbor:"role,omitempty"`
	AgentID string      `cbor:"agent_profile_id,omitempty"`
	Reason  string      `cbor:"reason,omitempty"`
}

type moveRecord struct {
	To               string       `cbor:"to"`
	Guard            *guardRecord `cbor:"guard,omitempty"`
	RequiresApproval bool         `cbor:"requires_approval,omitempty"`
}

type guardRecord struct {
	Variant   string           `cbor:"variant"`
	Role      policy.Role      `cbor:"role"`
	Threshold policy.Threshold `cbor:"threshold"`
}

func (r summaryRecord) model() workflow.Summary {
	origin := workflow.Origin{Author: r.Author, SourceID: r.SourceID}
	if r.PushedAt != 0 {
		origin.PushedAt = r.PushedAt.Time()
	}
	return workflow.Summary{ID: r.ID, Version: r.Version, Name: r.Name, Origin: origin}
}

func (r *workflowRecord) model() *workflow.Workflow {
	return &workflow.Workflow{
		ID: r.ID, Version: r.Version, Name: r.Name, Origin: r.summaryRecord.model().Origin,
		StartStepID: r.StartStepID, Prompt: r.Prompt, AgentsMayRequest: r.AgentsMayRequest, Steps: convert(r.Steps, stepRecord.model),
	}
}

func recordOfWorkflow(w *workflow.Workflow) workflowRecord {
	summary := summaryRecord{ID: w.ID, Version: w.Version, Name: w.Name, Author: w.Origin.Author, PushedAt: task.At(w.Origin.PushedAt), SourceID: w.Origin.SourceID}
	return workflowRecord{summaryRecord: summary, StartStepID: w.StartStepID, Prompt: w.Prompt, AgentsMayRequest: w.AgentsMayRequest, Steps: convert(w.Steps, recordOfStep)}
}

func (r stepRecord) model() workflow.Step {
	wake := func(w wakeRecord) workflow.Wake { return workflow.Wake(w) }
	return workflow.Step{
		ID: r.ID, Name: r.Name, Prompt: r.Prompt, AgentID: r.AgentID, WIPLimit: r.WIPLimit, MaxRounds: r.MaxRounds,
		OverdueSeconds: r.OverdueSeconds, TurnTimeout: r.TurnTimeout, RequiresSignal: r.RequiresSignal, Gate: r.Gate.model(),
		Seats: convert(r.Seats, func(s seatRecord) workflow.TemplateSeat { return workflow.TemplateSeat(s) }),
		Casts: convert(r.Casts, func(c castRecord) workflow.Cast { return workflow.Cast(c) }),
		Wakes: convert(r.Wakes, wake), TurnWakes: convert(r.TurnWakes, wake),
		Moves: convert(r.Moves, func(m moveRecord) workflow.Move {
			return workflow.Move{To: m.To, Guard: (*policy.Guard)(m.Guard), RequiresApproval: m.RequiresApproval}
		}),
	}
}

func recordOfStep(s workflow.Step) stepRecord {
	wake := func(w workflow.Wake) wakeRecord { return wakeRecord(w) }
	return stepRecord{
		ID: s.ID, Name: s.Name, Prompt: s.Prompt, AgentID: s.AgentID, WIPLimit: s.WIPLimit, MaxRounds: s.MaxRounds,
		OverdueSeconds: s.OverdueSeconds, TurnTimeout: s.TurnTimeout, RequiresSignal: s.RequiresSignal, Gate: recordOfGate(s.Gate),
		Seats: convert(s.Seats, func(s workflow.TemplateSeat) seatRecord { return seatRecord(s) }),
		Casts: convert(s.Casts, func(c workflow.Cast) castRecord { return castRecord(c) }),
		Wakes: convert(s.Wakes, wake), TurnWakes: convert(s.TurnWakes, wake),
		Moves: convert(s.Moves, func(m workflow.Move) moveRecord {
			return moveRecord{To: m.To, Guard: (*guardRecord)(m.Guard), RequiresApproval: m.RequiresApproval}
		}),
	}
}

func convert[From, To any](items []From, to func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, to(item))
	}
	return converted
}
