package api

import "quorate/internal/policy"

// Seat is a participant's place in one role.
type Seat struct {
	ID   string      `json:"id"`
	Role policy.Role `json:"role" enum:"reviewer,approver,watcher,collaborator"`
	Party
	StepID           string            `json:"step_id" doc:"Where the seat was taken."`
	DecisionRequired bool              `json:"decision_required"`
	Provenance       policy.Provenance `json:"provenance" enum:"manual,auto,template"`
	SelfReview       bool              `json:"self_review" doc:"Its holder is an author of the task."`
}

// SeatClaim asks for a seat.
type SeatClaim struct {
	Role policy.Role `json:"role" doc:"reviewer, approver, watcher or collaborator."`
	Party
	DecisionRequired *bool  `json:"decision_required,omitempty" doc:"True if left out, for reviewers and approvers. A claim never lowers it."`
	Replaces         string `json:"replaces,omitempty" doc:"An undecided occupant of the role, or that occupant's seat id."`
	Reason           string `json:"reason,omitempty"`
}

// SeatOutcome says what a claim did.
type SeatOutcome string

// A claim adds a seat, takes one over, or finds it held already.
const (
	Inserted  SeatOutcome = "inserted"
	Claimed   SeatOutcome = "claimed"
	Unchanged SeatOutcome = "unchanged"
)

// Seated answers a claim.
type Seated struct {
	Outcome SeatOutcome `json:"outcome" enum:"inserted,claimed,unchanged"`
	Seat    Seat        `json:"seat"`
}
