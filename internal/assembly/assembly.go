// Package assembly puts the parts of the service together on one table. The functions, the local stack and the simulator all start here.
package assembly

import (
	"quorate/internal/base/environment"
	"quorate/internal/engine"
	"quorate/internal/followup"
	"quorate/internal/identity"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/waiting"
)

// Parts is the service, before any transport.
type Parts struct {
	Engine    *engine.Engine
	Directory *identity.Directory
	Followup  *followup.Service
	Waiters   *waiting.Hub
}

// Observer hears from every part.
type Observer interface {
	engine.Observer
	followup.Observer
}

// Assemble calls nothing. The environment is the real one if it is nil.
func Assemble(t table.Table, secrets identity.Secrets, observer Observer, env environment.Environment) Parts {
	if env == nil {
		env = environment.Real
	}
	records := store.New(t)
	records.Environment = env
	directory := &identity.Directory{Store: records, Secrets: secrets, Environment: env}
	e := engine.New(records, directory, observer)
	service := &followup.Service{Engine: e, Directory: directory, Store: records, Observer: observer}
	directory.Started, directory.Named = service.StartRecheck, e.Names
	waiters := waiting.NewHub()
	e.Committed, directory.AccessEnded = waiters.Committed, waiters.WakeAll
	service.Listed, service.GroupChanged = waiters.Listed, waiters.ListsChanged
	return Parts{e, directory, service, waiters}
}

// NeverWait is for a process that holds no request, and hears of no other's commits. Its cursor for the lists comes from the table.
func (p Parts) NeverWait(t table.Table) {
	p.Waiters.CloseFor(&waiting.Window{Store: store.New(t), Environment: p.Directory.Environment})
}
