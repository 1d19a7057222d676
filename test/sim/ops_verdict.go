package sim

import (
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
	c.lastVoter = voter
	c.vote(c.taskID, c.keys[voter], pick(c.dice, 0, 0, 0, c.head.Round, c.head.Round-1, c.IntN(c.head.Round+2)))
}

func (c *client) voteInSession() {
	if token := c.recent(c.sessionTokens); token.secret != "" {
		c.vote(token.taskID, token.secret, 0)
	} else {
		c.openSession()
	}
}

func (c *client) voteInRun() {
	c.inRun(func(token token) { c.vote(token.taskID, token.secret, 0) })
}

func (c *client) vote(taskID, credential string, round int) {
	verdict := api.Verdict{
		Decision: pick(c.dice, "approved", "approved", "approved", "approved", "approved", "rejected", "changes_requested", "abstain"),
		// The comment is how the auditor tells one request's verdict from another's.
		Comment: "verdict " + strconv.Itoa(c.requests), InRound: api.InRound{Round: round},
	}
	request := &audit.Request{Kind: audit.Vote, TaskID: taskID, Verdict: verdict}
	var reply api.Recorded
	if c.call(request, credential, func(caller *engine.Caller) (err error) {
		reply, err = c.engine.Record(background, caller, taskID, task.Decide(verdict))
		return err
	}) {
		c.auditor.VerdictAcknowledged(request, reply)
	}
}

func (c *client) anyone() policy.Participant {
	if c.chance(0.25) {
		return policy.Person(pick(c.dice, personIDs...))
	}
	return policy.Agent(pick(c.dice, agentIDs...))
}
