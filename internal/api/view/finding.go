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

func (e *explanation) explainStuck() {
	for i := range e.status.Results {
		if !e.status.Results[i].Reason.Stuck() {
			continue
		}
		if e.NobodyIsAsked(&e.status.Results[i]) {
			e.add(string(policy.ThresholdUnsatisfiable), "No requirement applies, and an agent's request needs somebody's approval.", e.moveOn(), e.cancel())
		}
		e.status.Results[i].EachUnmeetable(func(r *policy.Result) {
			subject := "The move to " + stepName(e.Task, e.Gating.Guards[i].To)
			if e.Step.Gate != nil {
				subject = fmt.Sprintf("The requirement %q", r.Name)
			}
			e.add(string(r.Reason), fmt.Sprintf("%s is stuck: %s.", subject, whyUnmeetable(e.Task, r)), e.forUnmeetable(r))
		})
	}
	if e.status.NoSession && e.status.State == policy.Stuck {
		e.add(string(policy.SessionUnresolvable), "It has verdicts, but no session is active, so nothing acts on them.", e.reevaluate())
	}
}

// maxOfACode keeps a reply small, however many participants have the same trouble. The snapshot's attention names them all.
const maxOfACode = 10

func (e *explanation) explainAllAttention() {
	seen := map[task.AttentionCode]int{}
	for _, attention := range e.status.Attention {
		switch seen[attention.Code]++; {
		case seen[attention.Code] <= maxOfACode:
			e.explainAttention(attention)
		case seen[attention.Code] == maxOfACode+1:
			e.add(string(attention.Code), fmt.Sprintf("More participants have the trouble %s. They are shown as these are seen to.", attention.Code))
		}
	}
}

func (e *explanation) explainAttention(a task.Attention) {
	switch code, who := string(a.Code), a.Participant; a.Code {
	case task.NoVerdict:
		e.add(code, who.ID+" ended its turn without a verdict that counts.", e.wake(who), e.replace(a.Member))
	case task.RunHasFailed:
		e.add(code, "The run of "+who.ID+" failed"+whyFailed(e.Runs.Last(a.Member).Failure), e.wake(who), e.replace(a.Member))
	case task.AgentWasDeleted:
		e.add(code, "Agent "+who.ID+" has been deleted, and still has a part in this task.", e.replaceEverywhere(who), e.restore(who))
	case task.UnknownParticipant:
		e.add(code, e.whyAbsent(who), e.restore(who), e.replaceEverywhere(who))
	case task.Overdue:
		e.add(code, "It has been at this step for longer than overdue_after.")
	case task.RoundLimit:
		message := fmt.Sprintf("Agents have brought it to this step more than %s, so nobody is woken until a person asks.", count(e.Step.RoundLimit(), "time"))
		e.add(code, message, e.wakeAnyone(), e.cancel())
	case task.FromStranger:
		e.add(code, "It comes from a stranger's fork, so no agent is woken until a person has read it, and approves it or wakes one.", e.wakeAnyone(), e.cancel())
	case task.MergedUnreleased:
		message := fmt.Sprintf("Commit %.12s was merged into %.200s without a release.", e.PullRequest.Commit, e.PullRequest.Base)
		e.add(code, message, offer(e.viewer.edits(), api.Remedy{Action: api.RemedyCancel, Label: "Record why"}))
	case task.NoRunner:
		e.add(code, "It has no runner, so nobody does the work.", e.reassign(), e.submit())
	case task.AuthorSeated:
		e.add(code, who.ID+" had a hand in the work, so may not approve it, and the gate cannot pass without that seat.", e.replace(a.Member), e.allowAuthor(a.Member))
	case task.Objection:
		e.add(code, "With the rejection of "+list(ids(e.objectors()))+" the gate cannot pass, and no rejection moves the task from here.", e.moveBack(), e.submit(), e.cancel())
	case task.NeedsMove:
		if e.AwaitsPush() {
			e.add(code, "Its runner has pushed no new commit since it was sent back."+e.wayBack(), e.wake(policy.Agent(e.Runner())), e.judgeAgain(), e.cancel())
			return
		}
		e.add(code, "Nothing will move it from this step but a person.", e.moveOn(), e.wakeRunner())
	case task.Unclaimed:
		message := fmt.Sprintf("%s has been due to take a turn for over %s, and no worker has begun it.", who.ID, duration(task.UnclaimedAfter))
		e.add(code, message, e.wake(who), e.startWorker(a.Member), e.replace(a.Member))
	}
}

func (e *explanation) whyAbsent(who policy.Participant) string {
	switch {
	case !who.Person:
		return "No agent named " + who.ID + " is registered, and the task needs it."
	case e.PresenceOf(who) == task.Disabled:
		return who.ID + " has been disabled, and still has a seat on this task."
	default:
		return "Nobody named " + who.ID + " has a key that can vote. Check the spelling."
	}
}

func (e *explanation) objectors() (objectors []policy.Participant) {
	for i := range e.Ballots {
		if ballot := &e.Ballots[i]; ballot.Stands() && ballot.Verdict.Stance == policy.Reject {
			objectors = append(objectors, ballot.Verdict.Decider)
		}
	}
	return objectors
}

// explainWait says for whom the gate waits, and how far it has come.
func (e *explanation) explainWait() {
	awaited := slices.Concat(memberIDs(e.status.Awaited), panelNames(policy.Panel{Groups: e.status.AwaitedGroups}))
	if len(awaited) == 0 {
		return
	}
	message := "Waiting for " + list(awaited) + "."
	for i := range e.status.Results {
		if result := &e.status.Results[i]; result.Reason == policy.ThresholdNotMet && !result.IsVeto() {
			message += " It moves to " + stepName(e.Task, e.Gating.Guards[i].To) + " when " + condition(result) + "."
		}
	}
	e.add(string(policy.ThresholdNotMet), message, e.approve(), e.object(), e.wakeIdle())
}

func condition(r *policy.Result) string {
	if !r.IsLeaf() {
		var open []string
		for i := range r.Parts {
			if part := &r.Parts[i]; part.Reason != "" {
				open = append(open, fmt.Sprintf("%s (%d of %d)", part.Name, part.Received, part.Required))
			}
		}
		return "it has " + list(open)
	}
	role, progress := string(r.Panel.Roles[0]), fmt.Sprintf(": %d of %d so far", r.Received, r.Required)
	switch r.Threshold {
	case policy.AllApprove:
		return "every " + role + " approves" + progress
	case policy.AllDecide:
		return "every " + role + " has given a verdict" + progress
	case policy.MajorityApprove:
		return "more than half of the " + role + "s approve" + progress
	default:
		return "enough " + role + "s approve" + progress
	}
}

func (e *explanation) explainRejection() {
	for i := range e.status.Results {
		result, exit := &e.status.Results[i], e.Gating.Guards[i]
		if !result.IsVeto() || result.Reason != policy.ThresholdNotMet {
			continue
		}
		who, effect := "anyone who may approve", "sends it to "
		if e.Step.Gate == nil {
			who = "any " + string(result.Panel.Roles[0])
		}
		if exit.ByHand {
			effect = "holds it for a person to move to "
		}
		e.add(rejectionReturns, "A rejection by "+who+", or by any person, "+effect+stepName(e.Task, exit.To)+".", e.requestChanges(result))
	}
}

// wayBack says who can have a pull request's present commit judged again.
func (e *explanation) wayBack() string {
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
		e.add(awaitingAuthor, "It was rejected by "+list(rejecters)+", and waits for a new commit."+e.wayBack(), e.judgeAgain(), e.reassign(), e.cancel())
	case e.PullRequest != nil:
		e.add(awaitingAuthor, "It was sent back, and waits for a new commit."+e.wayBack(), e.judgeAgain(), e.reassign(), e.cancel())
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
