package view

import (
	"fmt"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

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
			e.add(code, "Its runner has pushed no new commit since it was sent back."+e.whoCanRejudge(), e.wake(policy.Agent(e.Runner())), e.judgeAgain(), e.cancel())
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
