package sim

import (
	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/engine"
	"quorate/internal/workflow"
	"quorate/test/sim/audit"
)

func (c *client) deleteTask() {
	c.administer(audit.DeleteTask, func(caller *engine.Caller) error { return c.Engine.DeleteTask(background, caller, c.taskID) })
}

func (c *client) readTask() {
	request := &audit.Request{Kind: audit.ReadTask, TaskID: c.taskID}
	var view api.Task
	if c.call(request, c.keys[admin].Secret, func(caller *engine.Caller) (err error) {
		view, err = c.Engine.Task(background, caller, c.taskID)
		return err
	}) {
		c.auditor.TaskShown(request, view)
	}
}

func (c *client) readTrail() {
	request := &audit.Request{Kind: audit.ReadTrail, TaskID: c.taskID}
	var trail api.ActivityList
	if c.call(request, c.keys[admin].Secret, func(caller *engine.Caller) (err error) {
		trail, err = c.Engine.Activity(background, caller, c.taskID, api.Page{})
		return err
	}) {
		c.auditor.TrailShown(request, trail.Activity)
	}
}

func (c *client) reevaluate() {
	c.administer(audit.Reevaluate, func(caller *engine.Caller) error { return errorOf(c.Engine.Reevaluate(background, caller, c.taskID)) })
}

func (c *client) pushWorkflow() { c.push(c.head.WorkflowID) }

func (c *client) push(id string) {
	file := workflow.File{Workflows: []*workflow.Workflow{drawWorkflow(c.dice, id)}}
	c.call(&audit.Request{Kind: audit.PushWorkflow, Body: view.Workflow(file.Workflows[0])}, c.keys[admin].Secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.PushWorkflows(background, caller, []byte(id), func([]byte) (workflow.File, error) { return file, nil }, false))
	})
}

func (c *client) migrate() {
	c.call(&audit.Request{Kind: audit.Migrate}, c.keys[admin].Secret, func(caller *engine.Caller) error {
		return errorOf(c.Engine.Migrate(background, caller, c.head.WorkflowID, false, api.Page{}))
	})
}
