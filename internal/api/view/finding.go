package view

import (
	"fmt"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// The codes of the findings that are neither a guard's reason nor an attention code. An ended task's code is its outcome.
const (
	noWorkflow       = "no_workflow"
	queued           = "queued"
	awaitingAuthor   = "awaiting_author"
	working          = "working"
	retrying         = "retrying"
	resting          = "resting"
	rejectionReturns = "rejection_returns"
)

// IsRoutine reports whether a finding only says who has a turn, or what a rejection would do.
func IsRoutine(f api.Finding) bool {
	return f.Code == working || f.Code == retrying || f.Code == rejectionReturns
}

// explanation gathers the findings of one task for one viewer.
type explanation struct {
	task.Task
	status   task.Status
	viewer   Viewer
	findings []api.Finding
}

// findings explains a task, most pressing first.
func findings(t task.Task, status task.Status, viewer Viewer) []api.Finding {
	e := &explanation{Task: t, status: status, viewer: viewer, findings: make([]api.Finding, 0, 2)}
	e.explainEnd()
	e.explainStuck()
	e.explainAllAttention()
	e.explainPauses()
	switch {
	case t.Ended():
	case t.StepID == "":
		e.add(noWorkflow, "It has no workflow, so it has no step to leave.")
	case t.Queued():
		e.add(queued, "It waits for room under this step's wip_limit, and is admitted in its turn as other tasks leave.")
	}
	if t.AtOpenGate() {
		e.explainWait()
		e.explainRejection()
	} else {
		e.explainWork()
	}
	return e.findings
}

func (e *explanation) add(code, message string, remedies ...[]api.Remedy) {
	if !slices.ContainsFunc(e.findings, func(f api.Finding) bool { return f.Message == message }) {
		e.findings = append(e.findings, api.Finding{Code: code, Message: message, Remedies: append([]api.Remedy{}, slices.Concat(remedies...)...)})
	}
}

func (e *explanation) explainEnd() {
	work, code := "It", string(e.End.Outcome)
	if revision := e.Submission.Revision; revision != "" {
		work = fmt.Sprintf("Revision %.100q", revision)
	}
	switch approvers := ids(e.Review.ApprovedBy); {
	case e.End.Outcome == task.OutcomeReleased && len(approvers) > 0:
		e.add(code, fmt.Sprintf("%s was released, with the approval of %s.", work, list(approvers)))
	case e.End.Outcome == task.OutcomeReleased:
		e.add(code, work+" was released. Its workflow asked for no approval.")
	case e.End.Outcome == task.OutcomeOverridden:
		e.add(code, fmt.Sprintf("%s went out on the word of %s, who overrode a gate.", work, e.Review.ForcedBy()))
	case e.End.Outcome == task.OutcomeRejected:
		e.add(code, fmt.Sprintf("%s was rejected by %s, and the task has ended.", work, list(ids(e.Review.RejectedBy))), e.submit(), e.approveAfterAll())
	case e.End.Outcome == task.OutcomeCancelled && e.Gating.End:
		e.add(code, "It came to an end without passing its gates, so nothing was released.", e.submit())
	case e.End.Outcome == task.OutcomeCancelled:
		e.add(code, "It was cancelled, so nothing was released.", e.submit())
	}
}

// whoCanRejudge says who can have a pull request's present commit judged again.
func (e *explanation) whoCanRejudge() string {
	switch rejecters := e.Review.RejectedBy; {
	case e.PullRequest.State != task.Ready:
		return ""
	case e.PullRequest.SentBackBy != "":
		return " This one is judged again if " + e.PullRequest.SentBackBy + " or an admin moves it to the first gate."
	case len(rejecters) > 0 && !slices.ContainsFunc(rejecters, func(p policy.Participant) bool { return !p.Person }):
		return " This one is judged again if they approve it after all."
	default:
		return " Only a reopening or an admin has this one judged again."
	}
}

// explainWork covers a step that is no gate.
func (e *explanation) explainWork() {
	switch rejecters := ids(e.Review.RejectedBy); {
	case !e.status.AwaitsAuthor:
	case e.PullRequest != nil && len(rejecters) > 0:
		e.add(awaitingAuthor, "It was rejected by "+list(rejecters)+", and waits for a new commit."+e.whoCanRejudge(), e.judgeAgain(), e.reassign(), e.cancel())
	case e.PullRequest != nil:
		e.add(awaitingAuthor, "It was sent back, and waits for a new commit."+e.whoCanRejudge(), e.judgeAgain(), e.reassign(), e.cancel())
	default:
		people := slices.DeleteFunc(slices.Clone(e.Authors), func(p policy.Participant) bool { return !p.Person })
		e.add(awaitingAuthor, "It was sent back, and waits for "+alternatives(ids(people))+" to submit new work.", e.submit(), e.reassign(), e.cancel())
	}
	var turns []string
	var workers []api.Remedy
	for i := range e.Runs {
		switch run := &e.Runs[i]; {
		case len(turns) == maxListed:
		case run.Status == task.Held:
			turns = append(turns, fmt.Sprintf("%s (%s) is taking its turn.", run.Holder.ID, run.Role))
		case run.Claimable() && !run.Holder.Person:
			turns = append(turns, fmt.Sprintf("Waiting for a worker of %s (%s) to claim its run.", run.Holder.ID, run.Role))
			workers = append(workers, e.startWorker(run.Member())...)
		}
	}
	if len(turns) > 0 {
		e.add(working, strings.Join(turns, " "), workers)
	}
	if len(e.findings) == 0 {
		e.add(resting, "This step asks for nothing, so it stays here until a person moves it.", e.moveOn())
	}
}
