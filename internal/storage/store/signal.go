package store

import (
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// The signals by which the stream's readers pick out their records. The template's filters name them too.
const (
	// SignalEntry marks a journal entry.
	SignalEntry = "entry"
	// SignalLoss marks a journal entry that may also end a session.
	SignalLoss = "loss"
	// SignalAgent marks a deleted agent that has sessions yet to be ended.
	SignalAgent = "agent"
)

func signalOf(entry *task.Entry) string {
	if entry.Loss != nil {
		return SignalLoss
	}
	return SignalEntry
}

// EntryIn reads the journal entry in an item marked SignalEntry or SignalLoss.
func EntryIn(item table.Item) (*task.Entry, error) { return decode[task.Entry](item) }

// AgentIn returns the id of the agent in an item marked SignalAgent.
func AgentIn(item table.Item) string { return item.Sort }
