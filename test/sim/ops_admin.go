package sim

import (
	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/internal/workflow"
	"quorate/test/sim/audit"
)

func (c *client) createTask() {
	in := api.NewTask{
		ID: c.taskID, Title: "Task " + c.taskID, WorkflowID: new(pick(c.dice, c.workflows...)),
		StepID: pick(c.dice, "", "review"), Assignee: c.anyAssignee(),
	}
	for range c.IntN(4) {
		in.Reviewers = append(in.Reviewers, api.Nominee(api.PartyOf(c.anyone())))
	}
	c.administer(audit.CreateTask, func(caller *engine.Caller) error { return errorOf(c.engine.CreateTask(background, caller, in)) })
}

func (c *client) deleteTask() {
	c.administer(audit.DeleteTask, func(caller *engine.Caller) error { return c.engine.DeleteTask(background, caller, c.taskID) })
}

func (c *client) readTask() {
	request := &audit.Request{Kind: audit.ReadTask, TaskID: c.taskID}
	var view api.Task
	if c.call(request, c.keys[admin], func(caller *engine.Caller) (err error) {
		view, err = c.engine.Task(background, caller, c.taskID)
		return err
	}) {
		c.auditor.TaskShown(request, view)
	}
}

func (c *client) readTrail() {
	request := &audit.Request{Kind: audit.ReadTrail, TaskID: c.taskID}
	var trail api.ActivityList
	if c.call(request, c.keys[admin], func(caller *engine.Caller) (err error) {
		trail, err = c.engine.Activity(background, caller, c.taskID, api.Page{})
		return err
	}) {
		c.auditor.TrailShown(request, trail.Activity)
	}
}

func (c *client) move() {
	move := api.ManualMove{StepID: pick(c.dice, "work", "review", "review", "approval"), Reason: "by hand"}
	c.administer(audit.Move, func(caller *engine.Caller) error { return errorOf(c.engine.Move(background, caller, c.taskID, move)) })
}

func (c *client) reevaluate() {
	c.administer(audit.Reevaluate, func(caller *engine.Caller) error { return errorOf(c.engine.Reevaluate(background, caller, c.taskID)) })
}

func (c *client) pushWorkflow() { c.push(c.head.WorkflowID) }

func (c *client) push(id string) {
	file := workflow.File{Workflows: []*workflow.Workflow{drawWorkflow(c.dice, id)}}
	c.call(&audit.Request{Kind: audit.PushWorkflow}, c.keys[admin], func(caller *engine.Caller) error {
		return errorOf(c.engine.PushWorkflows(background, caller, func() (workflow.File, error) { return file, nil }, false))
	})
}

func (c *client) migrate() {
	c.call(&audit.Request{Kind: audit.Migrate}, c.keys[admin], func(caller *engine.Caller) error {
		return errorOf(c.engine.Migrate(background, caller, c.head.WorkflowID, api.Page{}))
	})
}

func (c *client) deleteAgent() {
	agent := policy.Agent(pick(c.dice, agentIDs...))
	c.call(&audit.Request{Kind: audit.DeleteAgent}, c.keys[admin], func(caller *engine.Caller) error {
		return c.engine.DeleteAgent(background, caller, agent.ID)
	})
	// Whatever the answer was, its key may have been revoked.
	c.keyless = append(c.keyless, agent.ID)
	if c.chance(0.5) {
		c.restoreAgent()
	}
}

// restoreAgent registers a deleted agent's id again.
func (c *client) restoreAgent() {
	if len(c.keyless) == 0 {
		c.readTask()
		return
	}
	id := c.keyless[0]
	if c.keyless = c.keyless[1:]; !c.register(id) {
		c.keyless = append(c.keyless, id)
	}
}

func (c *client) register(id string) (hasKey bool) {
	agent := api.NewAgent{ID: id, CastAs: pick(c.dice, nil, []policy.Role{policy.Reviewer}, []policy.Role{policy.Reviewer, policy.Approver})}
	c.call(&audit.Request{Kind: audit.AddAgent}, c.keys[admin], func(caller *engine.Caller) error {
		return errorOf(c.engine.AddAgent(background, caller, agent))
	})
	var key api.IssuedKey
	if hasKey = c.call(&audit.Request{Kind: audit.CreateKey}, c.keys[admin], func(caller *engine.Caller) (err error) {
		key, err = c.engine.CreateKey(background, caller, api.NewKey{Role: api.AgentRole, Subject: id})
		return err
	}); hasKey {
		c.keys[policy.Agent(id)] = key.Secret
	}
	return hasKey
}
