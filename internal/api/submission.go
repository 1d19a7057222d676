package api

import "time"

// Submission is the work that was last brought to a gate: a title, a description and a handoff.
type Submission struct {
	Number   int    `json:"number" doc:"Counts from 1, and is 0 until the task comes to a gate."`
	Revision string `json:"revision,omitempty"`
	Rejected bool   `json:"rejected" doc:"The last gate sent it back."`
	Reworked bool   `json:"reworked" doc:"The work has changed since."`
}

// LastJudged says what the caller last gave a verdict on.
type LastJudged struct {
	Submission *JudgedSubmission `json:"submission,omitempty" doc:"Absent if the caller has judged none."`
}

// JudgedSubmission is a submission as its deciders saw it.
type JudgedSubmission struct {
	Number      int     `json:"number"`
	Round       int     `json:"round"`
	StepID      string  `json:"step_id"`
	Title       string  `json:"title"`
	Description string  `json:"description"`
	Handoff     Handoff `json:"handoff"`
	CompareURL  string  `json:"compare_url,omitempty" doc:"Where the forge shows how the pull request has changed since."`
}

// NewSubmission brings new work from outside. What is left out stays as it is.
type NewSubmission struct {
	Title       *string  `json:"title,omitempty"`
	Description *string  `json:"description,omitempty"`
	Handoff     *Handoff `json:"handoff,omitempty"`
	Labels      []string `json:"labels,omitempty" doc:"Added to the task's, before any gate judges the work."`
}

// Submitted answers a submission.
type Submitted struct {
	Task      Task   `json:"task"`
	Submitted bool   `json:"submitted" doc:"False if this work had been submitted already, and no new round began."`
	Note      string `json:"note,omitempty"`
}

// Cancellation ends a task where it stands.
type Cancellation struct {
	Reason string `json:"reason"`
}

// Outcome says how a task ended.
type Outcome string

// The outcomes. An open task has none.
const (
	OutcomeReleased   Outcome = "released"
	OutcomeOverridden Outcome = "overridden"
	OutcomeRejected   Outcome = "rejected"
	OutcomeCancelled  Outcome = "cancelled"
)

// Release is what may go out, and on whose word.
type Release struct {
	Revision     string    `json:"revision" doc:"The one that was judged, whatever has been handed off since."`
	Submission   int       `json:"submission"`
	At           time.Time `json:"at"`
	ApprovedBy   []string  `json:"approved_by"`
	OverriddenBy string    `json:"overridden_by,omitempty"`
}
