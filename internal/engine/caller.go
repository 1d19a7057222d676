package engine

import (
	"context"
	"sync/atomic"

	"quorate/internal/api/view"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// Caller is who makes one request, with what that request has read already.
type Caller struct {
	identity.Caller
	// head can stand in for the request's next read of that task, once.
	head atomic.Pointer[task.Head]
	// leases can each stand in for one read too. They come from a Batch.
	leases map[LeaseID]*task.Lease
	// groups is the index that came with the last head, if it did.
	groups atomic.Pointer[identity.GroupIndex]
}

// systemCaller is the caller for what Quorate does by itself, such as a sweep.
func systemCaller() *Caller { return &Caller{} }

// Authenticate says who holds a credential. It costs one read: a key, or a token's key together with its task,
// which the request then does not read again.
func (e *Engine) Authenticate(ctx context.Context, credential string) (*Caller, error) {
	holder, err := e.directory.Identify(ctx, credential)
	if err != nil {
		return nil, err
	}
	caller, grant := &Caller{Caller: holder}, holder.Grant
	if grant == nil {
		return caller, nil
	}

	// Deleting an agent revokes its own keys, so its record is needed only for a token that another key got, or that names none.
	also := Also{KeyID: holder.KeyID}
	if grant.ByAdmin || holder.KeyID == "" {
		also.AgentID = holder.Subject
	}
	found, err := e.store.HeadWith(ctx, grant.TaskID, also)
	switch {
	case err != nil:
		return nil, err
	case also.KeyID != "" && e.directory.CheckKey(found.Key) != nil:
		return nil, refusal.Unauthenticated.Errorf("the key that got this token has been revoked or has expired, or its holder locked out; get a new token with a live key")
	case !found.Head.Exists():
		return nil, refusal.Unauthenticated.Errorf("this token's task has been deleted")
	}
	t, err := e.open(ctx, caller, found.Head)
	if err != nil {
		return nil, err
	}
	if also.AgentID != "" && found.Agent.Standing().Ends(*t.SessionByID(grant.SessionID)) {
		return nil, task.ErrSessionEnded
	}
	caller.head.Store(t.Head)
	return caller, nil
}

// read returns a task that the caller may see.
func (e *Engine) read(ctx context.Context, caller *Caller, taskID string) (task.Task, error) {
	if err := identity.Everyone.Check(caller.Caller, "read a task"); err != nil {
		return task.Task{}, err
	}
	head, err := e.head(ctx, caller, taskID)
	if err != nil {
		return task.Task{}, err
	}
	return e.open(ctx, caller, head)
}

func (e *Engine) head(ctx context.Context, caller *Caller, taskID string) (*task.Head, error) {
	if caller.Grant != nil && caller.Grant.TaskID != taskID {
		return nil, refusal.Forbidden.Errorf("this token is for task %q alone", caller.Grant.TaskID)
	}
	if known := caller.head.Swap(nil); known != nil && known.ID == taskID {
		return known, nil
	}
	if limits.CheckID("id", taskID) != nil {
		return nil, errNoTask(taskID)
	}
	found, err := e.store.HeadWith(ctx, taskID, Also{Groups: e.usesGroups.Load() && caller.Actor().Person})
	caller.groups.Store(found.Groups)
	return found.Head, err
}

func (e *Engine) open(ctx context.Context, caller *Caller, head *task.Head) (task.Task, error) {
	if !head.Exists() {
		return task.Task{}, errNoTask(head.ID)
	}
	t, err := e.taskOf(ctx, head)
	if err != nil {
		return task.Task{}, err
	}
	return t, t.Authorize(caller.Actor(), world{ctx, e, caller})
}

// viewer returns the caller as a view of a task needs it.
func (e *Engine) viewer(ctx context.Context, caller *Caller, t task.Task) (view.Viewer, error) {
	viewer := view.Viewer{Actor: caller.Actor(), Role: caller.Role, MayVote: identity.Voters.Allows(caller.Caller), Now: e.now()}
	groups := t.Gating.Everyone.Groups
	if len(groups) == 0 || !viewer.Person || t.Ended() {
		return viewer, nil
	}
	if caller.groups.Load() == nil {
		index, err := e.directory.GroupIndex(ctx)
		if err != nil {
			return viewer, err
		}
		caller.groups.Store(index)
	}
	roster, err := world{ctx, e, caller}.Roster(nil, groups)
	viewer.Groups = roster.GroupsOf(viewer.ID, groups)
	return viewer, err
}

func errNoTask(id string) error {
	return refusal.NotFound.Errorf("there is no task %.128q; list the tasks to find its id", id)
}
