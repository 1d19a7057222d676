package sim

import (
	"cmp"
	"strconv"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/test/sim/audit"
)

func (c *client) voteWithKey() {
	voter := c.anyone()
	if likely := pick(c.dice, pick(c.dice, c.head.Sessions...).Holder, pick(c.dice, c.head.Runs...).Holder); likely.ID != "" && c.chance(0.9) {
		voter = likely
	}
	// A group's members have no sessions or runs.
	if len(c.head.GroupSizes) > 0 && c.chance(0.5) {
		voter = c.anyPerson()
	}
	c.lastVoter = voter
	c.vote(c.taskID, c.keys[voter].Secret, c.anyJudged())
}

// anyJudged says which submission a verdict is about: by its round, by its revision, wrongly, or not at all.
func (c *client) anyJudged() api.InRound {
	switch n := c.IntN(10); {
	case n < 4:
		return api.InRound{Round: c.head.Round}
	case n < 5:
		return api.InRound{Round: pick(c.dice, c.head.Round-1, c.IntN(c.head.Round+2))}
	case n < 7:
		return api.InRound{Revision: pick(c.dice, c.head.Work.Revision, c.head.Work.Revision, pick(c.dice, revisions...))}
	default:
		return api.InRound{}
	}
}

func (c *client) voteInSession() {
	if token := c.recent(c.sessionTokens); token.secret != "" {
		c.vote(token.taskID, token.secret, api.InRound{})
	} else {
		c.openSession()
	}
}

func (c *client) voteInRun() {
	c.inRun(func(token token) { c.vote(token.taskID, token.secret, api.InRound{}) })
}

func (c *client) vote(taskID, credential string, judged api.InRound) {
	verdict := api.Verdict{
		Decision: pick(c.dice, "approved", "approved", "approved", "approved", "approved", "approved", "rejected", "changes_requested", "abstain"),
		// The comment is how the auditor tells one request's verdict from another's.
		Comment: "verdict " + strconv.Itoa(c.requests), InRound: judged,
	}
	request := &audit.Request{Kind: audit.Vote, TaskID: taskID, Body: verdict}
	var reply api.Recorded
	if c.call(request, credential, func(caller *engine.Caller) (err error) {
		reply, err = c.Engine.Record(background, caller, taskID, task.Decide(verdict.Decision, verdict.Comment, task.Judged(judged)))
		return err
	}) {
		c.auditor.VerdictAcknowledged(request, reply)
	}
}

// recentVoter returns one who has a verdict in the task's round, if anyone has.
func (c *client) recentVoter() policy.Participant {
	return cmp.Or(pick(c.dice, c.head.Ballots...).Verdict.Decider, c.lastVoter)
}

func (c *client) anyPerson() policy.Participant { return policy.Person(pick(c.dice, personIDs...)) }

func (c *client) anyone() policy.Participant {
	if c.chance(0.25) {
		return c.anyPerson()
	}
	return policy.Agent(pick(c.dice, agentIDs...))
}
