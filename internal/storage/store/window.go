package store

import (
	"context"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// WindowEnd reads the time until which the lists may be changing. It is the item's version, so that a condition can compare it.
func (s *Store) WindowEnd(ctx context.Context) (task.Instant, error) {
	return get(ctx, s, windowKey, func(item table.Item) (task.Instant, error) { return task.Instant(item.Version), CheckFormat(item) })
}

// MoveWindowEnd replaces that time, unless another writer has.
func (s *Store) MoveWindowEnd(ctx context.Context, from, to task.Instant) error {
	item := marker(windowKey)
	item.Version = int64(to)
	return s.commit(ctx, table.Put(item).When(table.Condition{Version: int64(from)}))
}
