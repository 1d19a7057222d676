package engine

import (
	"cmp"
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// CreateTask makes a task, seats those named, and enters its first step.
func (e *Engine) CreateTask(ctx context.Context, caller *Caller, in api.NewTask) (api.Task, error) {
	if err := identity.Editors.Check(caller.Caller, "create a task"); err != nil {
		return api.Task{}, err
	}
	in.ID = cmp.Or(in.ID, e.newID())
	nominations, err := task.Nominations(in)
	if err = cmp.Or(limits.CheckID("id", in.ID), err); err != nil {
		return api.Task{}, err
	}
	if err := e.checkNominations(ctx, caller, in.Assignee, nominations); err != nil {
		return api.Task{}, err
	}
	flow, err := e.workflowFor(ctx, in.WorkflowID)
	if err != nil {
		return api.Task{}, err
	}

	create := command[struct{}]{Engine: e, caller: caller, taskID: in.ID, creates: true}
	create.rule = func(c *task.Change) (struct{}, error) { return struct{}{}, c.Create(in, flow, nominations) }
	done, err := create.run(ctx)
	if err != nil {
		return api.Task{}, err
	}
	return done.View(done.Texts, e.now()), nil
}

// checkNominations lets a user choose only among the agents that an admin has made eligible.
func (e *Engine) checkNominations(ctx context.Context, caller *Caller, assignee string, nominations []task.Nomination) error {
	var named []policy.Participant
	if assignee != "" {
		named = append(named, policy.Agent(assignee))
	}
	for _, n := range nominations {
		named = append(named, n.Who)
	}
	agents, err := e.registered(ctx, named...)
	if err != nil || identity.Admins.Allows(caller.Caller) {
		return err
	}
	for _, n := range nominations {
		if n.Who.Person || !slices.Contains(agents[n.Who.ID].CastAs, n.Role) {
			return refusal.Forbidden.Errorf("a user key may name as %s only an agent whose cast_as has that role, which %q is not; ask an admin", n.Role, n.Who.ID)
		}
	}
	return nil
}

func (e *Engine) workflowFor(ctx context.Context, requested *string) (*workflow.Workflow, error) {
	id := workflow.DefaultID
	if requested != nil {
		id = *requested
	}
	if id == "" {
		return nil, nil
	}
	return e.findWorkflow(ctx, id, 0, refusal.Invalid)
}

// Task returns a task.
func (e *Engine) Task(ctx context.Context, caller *Caller, taskID string) (api.Task, error) {
	t, err := e.view(ctx, caller, taskID)
	if err != nil {
		return api.Task{}, err
	}
	return e.show(ctx, t)
}

// EditTask changes a task's title or description.
func (e *Engine) EditTask(ctx context.Context, caller *Caller, taskID string, in api.TaskEdit) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "edit a task", taskID, func(c *task.Change) error {
		current, err := e.texts(ctx, c.Head)
		if err != nil {
			return err
		}
		return c.Edit(in, current)
	})
}

// Move sends a task to a step by hand.
func (e *Engine) Move(ctx context.Context, caller *Caller, taskID string, in api.ManualMove) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "move a task", taskID, func(c *task.Change) error { return c.Move(in) })
}

// PossibleMoves lists where the caller may send a task by hand.
func (e *Engine) PossibleMoves(ctx context.Context, caller *Caller, taskID string) (api.MoveList, error) {
	if err := identity.Editors.Check(caller.Caller, "move a task"); err != nil {
		return api.MoveList{}, err
	}
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.MoveList{}, err
	}
	return api.MoveList{Moves: t.PossibleMoves(caller.Caller)}, nil
}

// Reevaluate acts on a task's guards, even if it has no active session.
func (e *Engine) Reevaluate(ctx context.Context, caller *Caller, taskID string) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "re-evaluate a task", taskID, (*task.Change).Reevaluate)
}

// Reassign changes a task's assignee.
func (e *Engine) Reassign(ctx context.Context, caller *Caller, taskID string, in api.Reassignment) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "reassign a task", taskID, func(c *task.Change) error {
		if in.AgentID != "" {
			if _, err := e.registered(ctx, policy.Agent(in.AgentID)); err != nil {
				return err
			}
		}
		return c.Reassign(in.AgentID)
	})
}

// DeleteTask removes a task at once, and its history soon after.
func (e *Engine) DeleteTask(ctx context.Context, caller *Caller, taskID string) error {
	if err := identity.Admins.Check(caller.Caller, "delete a task"); err != nil {
		return err
	}
	_, err := e.change(ctx, caller, taskID, func(c *task.Change) error {
		c.Delete()
		return nil
	})
	return err
}

// update runs a rule for a caller who is permitted to, and returns the task as it leaves it.
func (e *Engine) update(ctx context.Context, caller *Caller, permit identity.Permit, deed, taskID string, rule func(*task.Change) error) (api.Task, error) {
	if err := permit.Check(caller.Caller, deed); err != nil {
		return api.Task{}, err
	}
	done, err := e.change(ctx, caller, taskID, rule)
	if err != nil {
		return api.Task{}, err
	}
	return e.show(ctx, done.Result())
}

func (e *Engine) show(ctx context.Context, t task.Task) (api.Task, error) {
	texts, err := e.texts(ctx, t.Head)
	return t.View(texts, e.now()), err
}

func (e *Engine) texts(ctx context.Context, head *task.Head) (task.Texts, error) {
	texts, err := e.store.Texts(ctx, false, head)
	if err != nil {
		return task.Texts{}, err
	}
	return texts[0], nil
}
