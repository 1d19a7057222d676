// Package outbound makes an outbox with the receivers that the settings name. It is apart from
// package assembly, so that the functions that send nothing link none of it.
package outbound

import (
	"cmp"
	"context"

	"quorate/internal/assembly"
	"quorate/internal/followup/outbox"
	"quorate/internal/settings"
	"quorate/internal/storage/table"
	"quorate/internal/storage/tablequeue"
)

// Config is what an outbox is made from.
type Config struct {
	assembly.Parts
	Settings settings.File
	Table    table.Table
	Observer outbox.Observer
	// PublicURL starts every link, and has no slash at the end.
	PublicURL string
	// Queue is the table, if left out.
	Queue outbox.Queue
	// Bus delivers to the stack's event bus. Only AWS has one.
	Bus func(context.Context, outbox.Message) error
}

// New calls nobody.
func New(config Config) *outbox.Outbox {
	ledger := tablequeue.Queue{Table: config.Table}
	box := &outbox.Outbox{Queue: cmp.Or[outbox.Queue](config.Queue, ledger), Ledger: ledger, Observer: config.Observer, Environment: config.Directory.Environment}
	for _, receiver := range config.Settings.Notify {
		box.Register(config.notified(box, receiver))
	}
	for _, given := range config.Settings.Forges {
		config.registerForge(box, given)
	}
	return box
}
