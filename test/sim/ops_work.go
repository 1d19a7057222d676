package sim

import (
	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/test/sim/audit"
)

// Texts are few, so that the same work is often submitted again, and a revision is often used twice.
var revisions = []string{"", "r1", "r2", "r3", "r4"}

func (c *client) anyHandoff() api.Handoff {
	if c.chance(0.3) {
		return api.Handoff{}
	}
	handoff := api.Handoff{Summary: "the work", Revision: pick(c.dice, revisions...)}
	if c.chance(0.7) {
		handoff.Paths = some(c.dice, changedPaths)
	}
	return handoff
}

func (c *client) anyTitle() *string { return pick(c.dice, nil, new("A task"), new("Another task")) }

func (c *client) createTask() {
	creator := c.anyPerson()
	in := api.NewTask{
		ID: c.taskID, Title: "A task", WorkflowID: new(pick(c.dice, c.workflows...)), Assignee: c.anyAssignee(),
		StepID: pick(c.dice, "", "", "review", "review", "review", pick(c.dice, stepIDs...)),
	}
	for range c.IntN(4) {
		nominees := pick(c.dice, &in.Reviewers, &in.Reviewers, &in.Approvers)
		*nominees = append(*nominees, api.Nominee(api.PartyOf(pick(c.dice, c.anyone(), c.anyone(), c.anyone(), creator, policy.Agent(agentIDs[0])))))
	}
	if c.chance(0.5) {
		in.Handoff, in.Labels = c.anyHandoff(), pick(c.dice, nil, some(c.dice, labels))
	}
	c.askAs(creator, audit.CreateTask, in, func(caller *engine.Caller) error { return errorOf(c.Engine.CreateTask(background, caller, in)) })
}

func (c *client) edit() {
	in := api.TaskEdit{Title: c.anyTitle()}
	if c.chance(0.5) {
		in = api.TaskEdit{Labels: new(pick(c.dice, nil, some(c.dice, labels)))}
	}
	c.askAs(c.anyPerson(), audit.Edit, in, func(caller *engine.Caller) error { return errorOf(c.Engine.EditTask(background, caller, c.taskID, in)) })
}

func (c *client) submit() {
	in := api.NewSubmission{Title: pick(c.dice, nil, c.anyTitle()), Handoff: pick(c.dice, nil, new(c.anyHandoff()), new(c.anyHandoff()))}
	if c.chance(0.2) {
		in.Labels = some(c.dice, labels)
	}
	c.askAs(c.anyPerson(), audit.Submit, in, func(caller *engine.Caller) error { return errorOf(c.Engine.Submit(background, caller, c.taskID, in)) })
}

func (c *client) cancel() {
	in := api.Cancellation{Reason: "not wanted"}
	c.askAs(c.anyPerson(), audit.Cancel, in, func(caller *engine.Caller) error { return errorOf(c.Engine.Cancel(background, caller, c.taskID, in)) })
}

func (c *client) move() {
	in := api.ManualMove{
		StepID: pick(c.dice, "work", "review", "approval", "done", pick(c.dice, stepIDs...)),
		Reason: pick(c.dice, "", "by hand", "by hand"), Round: pick(c.dice, 0, c.head.Round),
	}
	c.askAs(c.anyPerson(), audit.Move, in, func(caller *engine.Caller) error { return errorOf(c.Engine.Move(background, caller, c.taskID, in)) })
}

func (c *client) handOff() { c.handOffWith(c.recent(pick(c.dice, c.runTokens, c.sessionTokens))) }

func (c *client) handOffWith(token token) {
	in := c.anyHandoff()
	c.call(&audit.Request{Kind: audit.HandOff, TaskID: token.taskID, Body: in}, token.secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.HandOff(background, caller, token.taskID, in))
	})
}

func (c *client) readContext() {
	token := c.recent(c.sessionTokens)
	c.call(&audit.Request{Kind: audit.ReadContext, TaskID: token.taskID}, token.secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.TaskContext(background, caller))
	})
}
