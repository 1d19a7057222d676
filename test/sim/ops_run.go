package sim

import (
	"cmp"
	"slices"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/test/sim/audit"
)

func (c *client) claimRun() { c.claim() }

func (c *client) claim() (granted token) {
	agent := policy.Agent(pick(c.dice, agentIDs...))
	for _, run := range c.head.Runs {
		if run.Status == task.Queued && !run.Holder.Person && c.chance(0.8) {
			agent = run.Holder
		}
	}
	claim := api.RunClaim{TaskID: pick(c.dice, "", c.taskID), LeaseSeconds: 1 + c.IntN(2)}
	request := &audit.Request{Kind: audit.ClaimRun}
	var turn *api.Turn
	if c.call(request, c.keys[agent].Secret, func(caller *engine.Caller) (err error) {
		turn, err = c.Engine.ClaimRun(background, caller, claim)
		return err
	}) && turn != nil {
		c.auditor.RunGranted(request, turn.Run, turn.LeaseSeconds)
		c.auditor.TokenIssued(request, turn.Run.TaskID, turn.Token)
		granted = token{turn.Run.TaskID, turn.Token, turn.LeaseSeconds}
		c.runTokens = append(c.runTokens, granted)
	}
	return granted
}

// takeTurn does as a worker does, so that tasks get deep into their workflows.
func (c *client) takeTurn() {
	token := c.claim()
	if token.secret == "" {
		return
	}
	if c.head.StepID == "review" || c.head.StepID == "approval" {
		c.vote(token.taskID, token.secret, api.InRound{})
	} else if c.chance(0.3) {
		c.handOffWith(token)
	}
	c.endTurnWith(token)
}

func (c *client) readInbox() {
	wanted := pick(c.dice, c.head.Runs...)
	request := &audit.Request{Kind: audit.ReadInbox, Who: cmp.Or(wanted.Holder, admin)}
	var inbox api.RunList
	if !c.call(request, c.keys[request.Who].Secret, func(caller *engine.Caller) (err error) {
		inbox, err = c.Engine.Inbox(background, caller, api.Page{})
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
			run, err = c.Engine.Heartbeat(background, caller, token.taskID)
			return err
		}) && run.Status == api.Held {
			c.auditor.LeaseRenewed(request, run, token.leaseSeconds)
		}
	})
}

func (c *client) endTurn() { c.inRun(c.endTurnWith) }

func (c *client) endTurnWith(token token) {
	end := api.TurnEnd{Outcome: api.Finished, Handoff: c.anyHandoff()}
	kind := audit.FinishTurn
	if c.chance(0.15) {
		end.Outcome, kind = api.Failed, audit.FailTurn
	}
	c.call(&audit.Request{Kind: kind, TaskID: token.taskID, Body: end}, token.secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.EndTurn(background, caller, token.taskID, end))
	})
}

func (c *client) giveBack() {
	c.inRun(func(token token) {
		c.call(&audit.Request{Kind: audit.GiveBack, TaskID: token.taskID}, token.secret, func(caller *engine.Caller) error {
			return errorOf(c.Engine.GiveBack(background, caller, token.taskID))
		})
	})
}

func (c *client) wake() {
	who := pick(c.dice, c.anyone(), policy.Agent(c.head.Assignee), pick(c.dice, c.head.Rows...).Holder, c.recentVoter())
	c.call(&audit.Request{Kind: audit.Wake, TaskID: c.taskID, Who: who}, c.keys[admin].Secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.Wake(background, caller, c.taskID, api.WakeRequest{Party: api.PartyOf(who)}))
	})
}

func (c *client) wakeFailed() {
	c.call(&audit.Request{Kind: audit.WakeFailed}, c.keys[admin].Secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.WakeFailed(background, caller, pick(c.dice, agentIDs...), api.Page{}))
	})
}

func errorOf[T any](_ T, err error) error { return err }
