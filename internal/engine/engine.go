// Package engine is the one package that every handler calls. Each method checks
// who is asking, reads what it needs, applies a rule of package task, and commits.
package engine

import "quorate/internal/identity"

// Config is what an Engine is made from.
type Config struct {
	Store    Store
	Secrets  identity.Secrets
	Observer Observer
	// Environment is the real one if left out.
	Environment Environment
}

// Engine is safe for concurrent use, and for use by many processes on one store.
type Engine struct {
	store     Store
	secrets   identity.Secrets
	observer  Observer
	env       Environment
	turnstile turnstile
}

// New makes an Engine.
func New(config Config) *Engine {
	e := &Engine{store: config.Store, secrets: config.Secrets, observer: config.Observer, env: config.Environment}
	if e.env == nil {
		e.env = realEnvironment{}
	}
	return e
}
