package api

import (
	"time"

	"quorate/internal/policy"
)

// Approval is a verdict in favour.
type Approval struct {
	Comment string `json:"comment,omitempty"`
	InRound
}

// ChangeRequest is a verdict against.
type ChangeRequest struct {
	Comment string `json:"comment"`
	InRound
}

// Verdict is a decision in any word.
type Verdict struct {
	Decision string `json:"decision" doc:"approved, rejected, changes_requested, or another word, which counts only toward all_decide."`
	Comment  string `json:"comment"`
	InRound
}

// InRound ties a verdict to what its decider saw.
type InRound struct {
	Round    int    `json:"round,omitempty" minimum:"1" doc:"The round that was judged. If it is over, the verdict is stored and not counted."`
	Revision string `json:"revision,omitempty" doc:"The revision that was judged. It can stand for round if one submission alone has had it."`
}

// Decision is a stored verdict.
type Decision struct {
	ID            string      `json:"id"`
	TaskID        string      `json:"task_id"`
	StepID        string      `json:"step_id"`
	Round         int         `json:"round"`
	ParticipantID string      `json:"participant_id" doc:"The decider's seat, or \"user\" for a person with none."`
	DeciderType   string      `json:"decider_type" enum:"agent,user"`
	DeciderID     string      `json:"decider_id"`
	Role          policy.Role `json:"role" enum:"reviewer,approver"`
	Decision      string      `json:"decision"`
	Comment       string      `json:"comment"`
	Counted       bool        `json:"counted" doc:"In a list of decisions, whether it counts in its round. Elsewhere, whether it did when it came."`
	KeyID         string      `json:"key_id,omitempty" doc:"The key or sign-in that it came by."`
	Late          bool        `json:"late,omitempty" doc:"It came after its round had ended or its seat had gone, and nothing counts it."`
	CreatedAt     time.Time   `json:"created_at"`
	SupersededAt  time.Time   `json:"superseded_at,omitzero"`
}

// Recorded answers a verdict.
type Recorded struct {
	Decision          Decision `json:"decision"`
	TransitionApplied bool     `json:"transition_applied" doc:"This verdict made the task leave its step."`
	Guards            []Guard  `json:"guards" doc:"The guards of the step that was judged."`
	Counted           bool     `json:"counted" doc:"A guard of the open round takes the verdict into account."`
	Note              string   `json:"note,omitempty" doc:"Why the verdict is not counted, and what it withdrew."`
}

// DecisionList is a page of decisions, oldest first.
type DecisionList struct {
	Decisions []Decision `json:"decisions"`
	More
}

// Items implements List.
func (l DecisionList) Items() []Decision { return l.Decisions }
