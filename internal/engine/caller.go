package engine

import (
	"context"
	"sync/atomic"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// Caller is who makes one request.
type Caller struct {
	identity.Caller
	// seen is a head that this request has read already, and that its next read can use once.
	seen atomic.Pointer[task.Head]
}

// Operator is the caller for commands that have the store in their own hands, and need no key.
func Operator() *Caller {
	return &Caller{Caller: identity.Caller{Role: api.AdminRole, Subject: "operator"}}
}

// itself is the caller for what Quorate does unasked.
func itself() *Caller { return &Caller{} }

// Authenticate says who holds a credential. It costs one read: the key, or the token's task,
// which the request then does not read again.
func (e *Engine) Authenticate(ctx context.Context, credential string) (*Caller, error) {
	if credential == "" {
		return nil, refusal.Unauthenticated.Errorf("send a key or a token in the header Authorization: Bearer")
	}
	if id, isKey := identity.KeyID(credential); isKey {
		return e.keyholder(ctx, id, func(key *Key) bool { return identity.KeyMatches(credential, key.Hash) })
	}
	verified, err := e.secrets.Verify(ctx, credential, e.env.Now())
	if err != nil {
		return nil, err
	}
	if verified.Grant == nil {
		return e.keyholder(ctx, verified.KeyID, func(*Key) bool { return true })
	}
	caller := &Caller{Caller: verified}
	t, err := e.read(ctx, caller, verified.Grant.TaskID)
	if refusal.NotFound.Is(err) {
		return nil, refusal.Unauthenticated.Errorf("this token's task has been deleted")
	}
	if err != nil {
		return nil, err
	}
	caller.seen.Store(t.Head)
	return caller, nil
}

func (e *Engine) keyholder(ctx context.Context, id string, proven func(*Key) bool) (*Caller, error) {
	key, err := e.store.Key(ctx, id)
	if err != nil {
		return nil, err
	}
	if key == nil || !proven(key) {
		return nil, refusal.Unauthenticated.Errorf("the key is unknown or has been revoked; ask an admin for a new one")
	}
	return &Caller{Caller: identity.Caller{Role: key.Role, Subject: key.Subject, KeyID: key.ID}}, nil
}

// SignInToken returns a short-lived stand-in for a key, to put in a link to the board.
func (e *Engine) SignInToken(ctx context.Context, key string) (string, error) {
	caller, err := e.Authenticate(ctx, key)
	if err != nil {
		return "", err
	}
	return e.secrets.StandIn(ctx, caller.KeyID, e.env.Now())
}

// read returns a task that the caller may see.
func (e *Engine) read(ctx context.Context, caller *Caller, taskID string) (task.Task, error) {
	head, err := e.head(ctx, caller, taskID)
	if err != nil {
		return task.Task{}, err
	}
	return e.open(ctx, caller, head)
}

// view is read, for the routes that anyone with a credential may call.
func (e *Engine) view(ctx context.Context, caller *Caller, taskID string) (task.Task, error) {
	if err := identity.Everyone.Check(caller.Caller, "read a task"); err != nil {
		return task.Task{}, err
	}
	return e.read(ctx, caller, taskID)
}

func (e *Engine) head(ctx context.Context, caller *Caller, taskID string) (*task.Head, error) {
	if caller.Grant != nil && caller.Grant.TaskID != taskID {
		return nil, refusal.Forbidden.Errorf("this token is for task %q alone", caller.Grant.TaskID)
	}
	if seen := caller.seen.Swap(nil); seen != nil && seen.ID == taskID {
		return seen, nil
	}
	if limits.CheckID("id", taskID) != nil {
		return nil, errNoTask(taskID)
	}
	return e.store.Head(ctx, taskID)
}

func (e *Engine) open(ctx context.Context, caller *Caller, head *task.Head) (task.Task, error) {
	if !head.Exists() {
		return task.Task{}, errNoTask(head.ID)
	}
	t, err := e.withWorkflow(ctx, head)
	if err != nil {
		return task.Task{}, err
	}
	return t, t.Authorize(caller.Caller, world{ctx, e})
}

func errNoTask(id string) error {
	return refusal.NotFound.Errorf("there is no task %.128q; list the tasks to find its id", id)
}
