// Package engine is what every handler calls about tasks and workflows. Each method checks who is asking,
// reads what it needs, applies a command of package task, commits, and has package view word the answer.
package engine

import (
	"context"
	"sync/atomic"

	"quorate/internal/base/environment"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// Engine holds no state that matters: every request reads afresh. So it is safe for concurrent use, and many processes can share one store.
type Engine struct {
	// Committed, if set, is told of each commit of this process once it has landed.
	Committed func(*task.Entry)
	// Hold, if set, may keep a request waiting before it commits, and reports whether it did. Quorate's own commits never wait.
	Hold func(context.Context) bool

	store     Store
	directory *identity.Directory
	observer  Observer
	env       environment.Environment
	locks     commitLocks
	// usesGroups is set once this process has met a gate that names a group. From then on it reads the index of groups beside a person's task.
	usesGroups atomic.Bool
}

// Observer hears of the things that leave no mark on a task.
type Observer interface {
	GuardNotFired(ctx context.Context, report task.NotFired)
	// Deferred reports that a follow-up failed, and is left to the stream.
	Deferred(ctx context.Context, what string, err error)
}

// New makes an Engine, which shares the directory's clock.
func New(store Store, directory *identity.Directory, observer Observer) *Engine {
	return &Engine{store: store, directory: directory, observer: observer, env: directory.Environment}
}

func (e *Engine) now() task.Instant { return task.At(e.env.Now()) }
