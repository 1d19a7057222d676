package sim

import (
	"cmp"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/test/sim/audit"
)

func (c *client) anyRole() policy.Role {
	return pick(c.dice, policy.Reviewer, policy.Reviewer, policy.Approver, policy.Approver, policy.Watcher)
}

func (c *client) claimSeat() {
	seater := pick(c.dice, admin, c.anyPerson())
	who := pick(c.dice, c.anyone(), c.anyone(), c.anyone(), seater, pick(c.dice, c.head.Authors...))
	claim := api.SeatClaim{Role: c.anyRole(), Party: api.PartyOf(who)}
	if len(c.head.Rows) > 0 && c.chance(0.3) {
		seat := pick(c.dice, c.head.Rows...)
		claim.Role, claim.Replaces = seat.Role, seat.Holder.ID
	} else if run := pick(c.dice, c.head.Runs...); c.chance(0.2) {
		claim.Role, claim.Replaces = cmp.Or(run.Role, claim.Role), run.Holder.ID
	}
	if c.chance(0.1) {
		claim.DecisionRequired = new(false)
	}
	c.call(&audit.Request{Kind: audit.ClaimSeat, TaskID: c.taskID, Body: claim, Who: who}, c.keys[seater].Secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.ClaimSeat(background, caller, c.taskID, claim))
	})
}

func (c *client) removeSeat() {
	seat := policy.Seat{Role: c.anyRole(), Holder: c.anyone()}
	if len(c.head.Rows) > 0 && c.chance(0.8) {
		seat = pick(c.dice, c.head.Rows...)
	}
	// Most can go wrong when the seat's holder is voting, or is the one for whom a gate still waits.
	target := c.lastVoter
	for _, run := range c.head.Runs {
		if run.Status.Open() && len(c.head.Ballots) > 0 && c.chance(0.7) {
			target = run.Holder
		}
	}
	// It may have its seat from the workflow, and then only its run shows the role.
	for _, run := range c.head.Runs {
		if run.Holder == target && run.Role != policy.Runner && c.chance(0.8) {
			seat = policy.Seat{Role: run.Role, Holder: target}
		}
	}
	c.administer(audit.RemoveSeat, func(caller *engine.Caller) error {
		return c.Engine.RemoveSeat(background, caller, c.taskID, seat.Role, seat.Holder.ID, "")
	})
}

func (c *client) anyAssignee() string {
	if c.chance(0.2) {
		return ""
	}
	return pick(c.dice, agentIDs...)
}

func (c *client) reassign() {
	who := policy.Agent(c.anyAssignee())
	c.call(&audit.Request{Kind: audit.Reassign, TaskID: c.taskID, Who: who}, c.keys[admin].Secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.Reassign(background, caller, c.taskID, api.Reassignment{AgentID: who.ID}))
	})
}

func (c *client) openSession() {
	agent := policy.Agent(pick(c.dice, pick(c.dice, agentIDs...), pick(c.dice, c.head.Runs...).Holder.ID))
	var opened api.OpenedSession
	request := &audit.Request{Kind: audit.OpenSession, TaskID: c.taskID}
	if c.call(request, c.keys[pick(c.dice, agent, policy.Person(pick(c.dice, adminIDs...)))].Secret, func(caller *engine.Caller) (err error) {
		opened, err = c.Engine.OpenSession(background, caller, c.taskID, api.NewSession{AgentID: agent.ID})
		return err
	}) {
		c.auditor.TokenIssued(request, c.taskID, opened.Token)
		c.sessionTokens = append(c.sessionTokens, token{taskID: c.taskID, secret: opened.Token})
	}
}

func (c *client) setSessionState() {
	id := pick(c.dice, c.head.Sessions...).ID
	state := pick(c.dice, api.SessionIdle, api.SessionIdle, api.SessionRunning, api.SessionWaiting, api.SessionCompleted, api.SessionFailed)
	c.administer(audit.SetSessionState, func(caller *engine.Caller) error {
		return errorOf(c.Engine.SetSessionState(background, caller, c.taskID, id, api.SessionEdit{State: state}))
	})
}
