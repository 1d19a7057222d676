package api

// ApprovalState is the answer to an agent's request, so far.
type ApprovalState struct {
	TaskID            string     `json:"task_id"`
	Outcome           Outcome    `json:"outcome" enum:",released,overridden,rejected,cancelled" doc:"Empty until it is decided. Only released and overridden mean yes."`
	Revision          string     `json:"revision,omitempty" doc:"What was judged."`
	Reasons           []Decision `json:"reasons" doc:"The verdicts that count, with their comments."`
	Summary           string     `json:"summary" doc:"Where it stands, in words."`
	RetryAfterSeconds int        `json:"retry_after_seconds,omitempty" doc:"The server did not wait. Let this long pass before asking again."`
}
