package store

import (
	"quorate/internal/followup"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

func signalOf(entry *task.Entry) string {
	if len(entry.Losses) > 0 {
		return followup.SignalLoss
	}
	return followup.SignalEntry
}

// EntryIn reads the journal entry in an item of the stream.
func (*Store) EntryIn(item table.Item) (*task.Entry, error) { return decodeEntry(item) }
