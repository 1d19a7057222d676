package api

// ReportFilter picks the tasks of a report: those that ended in a period.
type ReportFilter struct {
	Period
	WorkflowID string `query:"workflow_id"`
}

// Report sums up the tasks that ended in a period.
type Report struct {
	Figures
	Reviewers []ReviewerReport `json:"reviewers" doc:"Those with the most verdicts first."`
	Days      []DayReport      `json:"days" doc:"The days, in UTC, on which a task ended."`
}

// Figures sums up some tasks that have ended.
type Figures struct {
	Tally
	TimeToRelease Durations `json:"time_to_release" doc:"From creation, or reopening, to a release or an override."`
	SentBack      SentBack  `json:"sent_back"`
}

// Tally counts tasks by their outcome.
type Tally struct {
	Ended      int `json:"ended"`
	Released   int `json:"released"`
	Overridden int `json:"overridden"`
	Rejected   int `json:"rejected"`
	Cancelled  int `json:"cancelled"`
}

// DayReport sums up the tasks that ended on one day.
type DayReport struct {
	Date string `json:"date"`
	Figures
}

// Durations sums up some lengths of time. With none, it is all zeros.
type Durations struct {
	MedianSeconds float64 `json:"median_seconds"`
	P90Seconds    float64 `json:"p90_seconds"`
}

// SentBack says how often a rejection took work out of a gate.
type SentBack struct {
	Times int     `json:"times"`
	Tasks int     `json:"tasks" doc:"Those that were sent back at least once."`
	Share float64 `json:"share" doc:"Of the tasks that ended, from 0 to 1."`
}

// ReviewerReport sums up the verdicts of one agent or person that were counted.
type ReviewerReport struct {
	ID              string    `json:"id"`
	Type            string    `json:"type" enum:"agent,user"`
	Verdicts        int       `json:"verdicts"`
	Approvals       int       `json:"approvals"`
	ApprovalShare   float64   `json:"approval_share"`
	TimeToDecide    Durations `json:"time_to_decide" doc:"From the start of the round."`
	Overturned      int       `json:"overturned" doc:"Its approvals of work that another then rejected."`
	OverturnedShare float64   `json:"overturned_share" doc:"Of its approvals. A high one is the sign of a rubber stamp."`
}
