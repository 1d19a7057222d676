package view

import (
	"slices"
	"strings"

	"quorate/internal/api"
)

// ApprovalState sums up a request for the agent that made it.
func ApprovalState(request api.Task, verdicts []api.Decision) api.ApprovalState {
	return api.ApprovalState{
		TaskID: request.ID, Outcome: request.Outcome, Revision: request.Submission.Revision,
		Reasons: slices.DeleteFunc(append([]api.Decision{}, verdicts...), func(d api.Decision) bool { return !d.Counted }),
		Summary: strings.Join(each(request.Quorum.Findings, func(f api.Finding) string { return f.Message }), " "),
	}
}
