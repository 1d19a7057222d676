package harness

import "quorate/internal/api"

// Revision gives a task a handoff at its creation, with the paths that it changes.
func Revision(revision string, paths ...string) TaskOption {
	return func(t *api.NewTask) { t.Handoff = api.Handoff{Revision: revision, Paths: paths} }
}

// Submit brings a revision to a task's first gate, with the paths that it changes.
func (a Actor) Submit(taskID, revision string, paths ...string) api.Submitted {
	a.tb.Helper()
	return Must(a.API.Submit(a.tb.Context(), taskID, api.NewSubmission{Handoff: &api.Handoff{Revision: revision, Paths: paths}}))(a.tb)
}

// ApproveRound approves over REST, and says which round it judged.
func (a Actor) ApproveRound(taskID string, round int) api.Recorded {
	a.tb.Helper()
	return Must(a.API.Approve(a.tb.Context(), taskID, api.Approval{Round: round}))(a.tb)
}

// Requirements spells each requirement of a task's gate as "Backend pending".
func (a Actor) Requirements(taskID string) []string {
	a.tb.Helper()
	return Map(a.Snapshot(taskID).Requirements, func(r api.Requirement) string { return r.Name + " " + string(r.State) })
}

// ErrorOf keeps only a call's error, for Refused.
func ErrorOf[T any](_ T, err error) error { return err }
