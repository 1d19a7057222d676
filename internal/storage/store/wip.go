package store

import (
	"context"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// placeWrites keeps a lane's items in step with the head. A slot can be taken only while it is free.
func placeWrites(c *task.Change) (writes []table.Write) {
	had, has := c.Before.Place != task.Place{}, c.Place != task.Place{}
	if had && has && placeKey(c.Before.Head) == placeKey(c.Head) {
		return nil
	}
	if had {
		writes = append(writes, table.Delete(placeKey(c.Before.Head)))
	}
	if has {
		writes = append(writes, next(marker(placeKey(c.Head)), 1))
	}
	return writes
}

// FirstInQueue reads which task has waited longest in a lane.
func (s *Store) FirstInQueue(ctx context.Context, lane task.Lane) (string, error) {
	tickets, _, err := page(ctx, s, queuePrefix(lane), "", 1, sortAfter(queuePrefix(lane)))
	if len(tickets) == 0 {
		return "", err
	}
	return tickets[0][ordinalLength:], nil
}

// TakenSlots reads a lane's slots.
func (s *Store) TakenSlots(ctx context.Context, lane task.Lane, limit int) ([]string, error) {
	slots, _, err := page(ctx, s, slotsPrefix(lane), "", limit, sortAfter(slotsPrefix(lane)))
	return slots, err
}
