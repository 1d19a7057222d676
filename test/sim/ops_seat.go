package sim

import (
	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/test/sim/audit"
)

func (c *client) anyRole() policy.Role {
	return pick(c.dice, policy.Reviewer, policy.Reviewer, policy.Approver, policy.Approver, policy.Watcher)
}

func (c *client) claimSeat() {
	who := c.anyone()
	claim := api.SeatClaim{Role: c.anyRole(), Party: api.PartyOf(who)}
	if len(c.head.Rows) > 0 && c.chance(0.3) {
		seat := pick(c.dice, c.head.Rows...)
		claim.Role, claim.Replaces = seat.Role, seat.Holder.ID
	}
	if c.chance(0.1) {
		claim.DecisionRequired = new(false)
	}
	c.call(&audit.Request{Kind: audit.ClaimSeat, TaskID: c.taskID, Who: who}, c.keys[admin], func(caller *engine.Caller) error {
		return errorOf(c.engine.ClaimSeat(background, caller, c.taskID, claim))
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
	for _, row := range c.head.Rows {
		if row.Holder == target && c.chance(0.8) {
			seat = row
		}
	}
	c.administer(audit.RemoveSeat, func(caller *engine.Caller) error {
		return c.engine.RemoveSeat(background, caller, c.taskID, seat.Role, seat.Holder.ID)
	})
}

func (c *client) anyAssignee() string {
	if c.chance(0.15) {
		return ""
	}
	return pick(c.dice, agentIDs...)
}

func (c *client) reassign() {
	who := policy.Agent(c.anyAssignee())
	c.call(&audit.Request{Kind: audit.Reassign, TaskID: c.taskID, Who: who}, c.keys[admin], func(caller *engine.Caller) error {
		return errorOf(c.engine.Reassign(background, caller, c.taskID, api.Reassignment{AgentID: who.ID}))
	})
}

func (c *client) openSession() {
	agent := policy.Agent(pick(c.dice, agentIDs...))
	var opened api.OpenedSession
	request := &audit.Request{Kind: audit.OpenSession, TaskID: c.taskID}
	if c.call(request, c.keys[pick(c.dice, admin, agent)], func(caller *engine.Caller) (err error) {
		opened, err = c.engine.OpenSession(background, caller, c.taskID, api.NewSession{AgentID: agent.ID})
		return err
	}) {
		c.sessionTokens = append(c.sessionTokens, token{taskID: c.taskID, secret: opened.Token})
	}
}

func (c *client) setSessionState() {
	id := pick(c.dice, c.head.Sessions...).ID
	state := pick(c.dice, api.SessionIdle, api.SessionIdle, api.SessionRunning, api.SessionWaiting, api.SessionCompleted, api.SessionFailed)
	c.administer(audit.SetSessionState, func(caller *engine.Caller) error {
		return errorOf(c.engine.SetSessionState(background, caller, c.taskID, id, api.SessionEdit{State: state}))
	})
}
