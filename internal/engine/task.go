package engine

import (
	"cmp"
	"context"
	"strconv"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/base/environment"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// CreateTask makes a task, seats those named, and enters its first step.
func (e *Engine) CreateTask(ctx context.Context, caller *Caller, in api.NewTask) (api.Task, error) {
	id := cmp.Or(in.ID, environment.NewID(e.env))
	nominees, err := nomineesOf(in)
	if err := cmp.Or(identity.Creators.Check(caller.Caller, "create a task"), limits.CheckID("id", id), err); err != nil {
		return api.Task{}, err
	}
	// Or it could take the id that a release job is about to wait for.
	if caller.Role == api.AgentRole && in.ID != "" {
		return api.Task{}, refusal.Forbidden.Errorf("an agent may not choose a task's id; leave it out")
	}
	create := task.Create{
		Texts:  task.Texts{Title: in.Title, Description: in.Description, Handoff: task.Handoff(in.Handoff)},
		StepID: in.StepID, Assignee: in.Assignee, Labels: in.Labels, Nominees: nominees,
	}
	if workflowID := *cmp.Or(in.WorkflowID, new(workflow.DefaultID)); workflowID != "" {
		if create.Workflow, err = e.findWorkflow(ctx, workflowID, 0, refusal.Invalid); err != nil {
			return api.Task{}, err
		}
	}
	done, err := e.run(ctx, caller, id, create)
	if err != nil {
		return api.Task{}, err
	}
	viewer, err := e.viewer(ctx, caller, done.Task)
	return view.Task(done.Task, create.Texts, viewer), err
}

func nomineesOf(in api.NewTask) (members []policy.Member, err error) {
	if max(len(in.Reviewers), len(in.Approvers)) > limits.MaxParticipants {
		return nil, refusal.Invalid.Errorf("a task has a limit of %d participants", limits.MaxParticipants)
	}
	add := func(role policy.Role, nominees []api.Nominee) {
		for _, nominee := range nominees {
			who, partyErr := api.Party(nominee).Participant()
			members, err = append(members, policy.Member{Participant: who, Role: role}), cmp.Or(err, partyErr)
		}
	}
	add(policy.Reviewer, in.Reviewers)
	add(policy.Approver, in.Approvers)
	return members, err
}

// Task returns a task.
func (e *Engine) Task(ctx context.Context, caller *Caller, taskID string) (api.Task, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.Task{}, err
	}
	return e.show(ctx, caller, t)
}

// LastChange names a task's last change.
func (e *Engine) LastChange(ctx context.Context, caller *Caller, taskID string) (api.Change, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return api.Change{}, err
	}
	return api.Change{Cursor: strconv.FormatInt(t.Version, 10)}, nil
}

// EditTask changes a task's title, description or labels.
func (e *Engine) EditTask(ctx context.Context, caller *Caller, taskID string, in api.TaskEdit) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "edit a task", taskID, task.Edit(in))
}

// Submit brings new work to a task's first gate.
func (e *Engine) Submit(ctx context.Context, caller *Caller, taskID string, in api.NewSubmission) (api.Submitted, error) {
	submit := task.Submit{Title: in.Title, Description: in.Description, Handoff: (*task.Handoff)(in.Handoff), Labels: in.Labels}
	done, err := e.permit(ctx, caller, identity.Editors, "submit work", taskID, submit)
	if err != nil {
		return api.Submitted{}, err
	}
	shown, err := e.show(ctx, caller, done.Task)
	return view.Submitted(done, shown), err
}

// Cancel ends a task where it stands.
func (e *Engine) Cancel(ctx context.Context, caller *Caller, taskID string, in api.Cancellation) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "cancel a task", taskID, task.Cancel(in))
}

// Move sends a task to a step by hand.
func (e *Engine) Move(ctx context.Context, caller *Caller, taskID string, in api.ManualMove) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "move a task", taskID, (*task.Move)(&in))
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
	return view.Moves(t.PossibleMoves(caller.Actor())), nil
}

// Reevaluate acts on a task's guards, even if it has no active session.
func (e *Engine) Reevaluate(ctx context.Context, caller *Caller, taskID string) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "re-evaluate a task", taskID, task.Reevaluate{})
}

// Reassign changes a task's assignee.
func (e *Engine) Reassign(ctx context.Context, caller *Caller, taskID string, in api.Reassignment) (api.Task, error) {
	return e.update(ctx, caller, identity.Editors, "reassign a task", taskID, task.Reassign(in))
}

// DeleteTask removes a task at once, and its history soon after.
func (e *Engine) DeleteTask(ctx context.Context, caller *Caller, taskID string) error {
	_, err := e.permit(ctx, caller, identity.Admins, "delete a task", taskID, task.Delete{})
	return err
}

// permit gives a command for a caller whose kind of credential may. The action completes "may not ...".
func (e *Engine) permit(ctx context.Context, caller *Caller, permit identity.Permit, action, taskID string, command task.Command) (*task.Change, error) {
	if err := permit.Check(caller.Caller, action); err != nil {
		return nil, err
	}
	return e.run(ctx, caller, taskID, command)
}

// update is permit, and returns the task as the command leaves it.
func (e *Engine) update(ctx context.Context, caller *Caller, permit identity.Permit, action, taskID string, command task.Command) (api.Task, error) {
	done, err := e.permit(ctx, caller, permit, action, taskID, command)
	if err != nil {
		return api.Task{}, err
	}
	return e.show(ctx, caller, done.Task)
}

func (e *Engine) show(ctx context.Context, caller *Caller, t task.Task) (api.Task, error) {
	texts, err := e.texts(ctx, t.Head)
	if err != nil {
		return api.Task{}, err
	}
	viewer, err := e.viewer(ctx, caller, t)
	return view.Task(t, texts, viewer), err
}

func (e *Engine) texts(ctx context.Context, head *task.Head) (task.Texts, error) {
	texts, err := e.store.Texts(ctx, false, head)
	if err != nil {
		return task.Texts{}, err
	}
	return texts[0], nil
}
