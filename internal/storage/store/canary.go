package store

import (
	"context"

	"quorate/internal/followup"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// PutCanary writes the canary with the time as its version, since a write that changes nothing is left off the stream.
func (s *Store) PutCanary(ctx context.Context, now task.Instant) error {
	item := marker(canaryKey)
	item.Version, item.Signal = int64(now), followup.SignalCanary
	return s.commit(ctx, table.Put(item))
}
