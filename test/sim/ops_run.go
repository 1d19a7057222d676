package sim

import (
	"cmp"
	"slices"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/test/sim/audit"
)

func (c *client) claimRun() {
	agent := policy.Agent(pick(c.dice, agentIDs...))
	for _, run := range c.head.Runs {
		if run.Status.Open() && !run.Holder.Person && c.chance(0.7) {
			agent = run.Holder
		}
	}
	claim := api.RunClaim{TaskID: pick(c.dice, "", c.taskID), LeaseSeconds: 1 + c.IntN(2)}
	request := &audit.Request{Kind: audit.ClaimRun}
	var turn *api.Turn
	if c.call(request, c.keys[agent], func(caller *engine.Caller) (err error) {
		turn, err = c.engine.ClaimRun(background, caller, claim)
		return err
	}) && turn != nil {
		c.auditor.RunGranted(request, turn.Run, turn.LeaseSeconds)
		c.runTokens = append(c.runTokens, token{turn.Run.TaskID, turn.Token, turn.LeaseSeconds})
	}
}

func (c *client) readInbox() {
	wanted := pick(c.dice, c.head.Runs...)
	request := &audit.Request{Kind: audit.ReadInbox, Who: cmp.Or(wanted.Holder, admin)}
	var inbox api.RunList
	if !c.call(request, c.keys[request.Who], func(caller *engine.Caller) (err error) {
		inbox, err = c.engine.Inbox(background, caller, api.Page{})
		return err
	}) {
		return
	}
	c.auditor.InboxShown(request, inbox.Runs)
	if c.auditor.IsOpen(c.taskID, wanted.ID) && !slices.ContainsFunc(inbox.Runs, func(run api.Run) bool { return run.ID == wanted.ID }) {
		c.trace.count("stale inbox")
	}
}

// inRun acts with a run token, which may have lapsed or be from an earlier round.
func (c *client) inRun(act func(token)) {
	if token := c.recent(c.runTokens); token.secret != "" {
		act(token)
	} else {
		c.claimRun()
	}
}

func (c *client) heartbeat() {
	c.inRun(func(token token) {
		request := &audit.Request{Kind: audit.Heartbeat, TaskID: token.taskID}
		var run api.Run
		if c.call(request, token.secret, func(caller *engine.Caller) (err error) {
			run, err = c.engine.Heartbeat(background, caller, token.taskID)
			return err
		}) && run.Status == api.Held {
			c.auditor.LeaseRenewed(request, run, token.leaseSeconds)
		}
	})
}

func (c *client) endTurn() {
	c.inRun(func(token token) {
		end := api.TurnEnd{Outcome: api.Finished, Handoff: api.Handoff{Summary: pick(c.dice, "", "the work")}}
		kind := audit.FinishTurn
		if c.chance(0.1) {
			end.Outcome, kind = api.Failed, audit.FailTurn
		}
		c.call(&audit.Request{Kind: kind, TaskID: token.taskID}, token.secret, func(caller *engine.Caller) error {
			return errorOf(c.engine.EndTurn(background, caller, token.taskID, end))
		})
	})
}

func (c *client) wake() {
	who := pick(c.dice, c.anyone(), policy.Agent(c.head.Assignee), pick(c.dice, c.head.Rows...).Holder)
	c.administer(audit.Wake, func(caller *engine.Caller) error {
		return errorOf(c.engine.Wake(background, caller, c.taskID, api.PartyOf(who)))
	})
}

func errorOf[T any](_ T, err error) error { return err }
