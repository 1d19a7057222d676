package store

import (
	"context"

	"quorate/internal/engine"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

func leaseWrites(c *task.Change) (writes []table.Write) {
	for _, lease := range c.VoidLeases {
		writes = append(writes, putLease(c.Head, lease))
	}
	return writes
}

func putLease(head *task.Head, lease task.Lease) table.Write {
	return next(encode(leaseKey(head, lease.RunID, lease.Attempt), lease), lease.Version)
}

// Lease reads one attempt's lease, or nil if it has been neither renewed nor voided.
func (s *Store) Lease(ctx context.Context, head *task.Head, runID string, attempt int) (*task.Lease, error) {
	return get(ctx, s, leaseKey(head, runID, attempt), decodeLease)
}

// Leases reads the leases of the runs that the heads have as held.
func (s *Store) Leases(ctx context.Context, heads []*task.Head) (map[engine.LeaseID]*task.Lease, error) {
	ids := map[table.Key]engine.LeaseID{}
	var keys []table.Key
	for _, head := range heads {
		for _, run := range head.Runs {
			if run.Status == task.Held {
				key := leaseKey(head, run.ID, run.Attempt)
				keys, ids[key] = append(keys, key), engine.LeaseID{TaskID: head.ID, RunID: run.ID, Attempt: run.Attempt}
			}
		}
	}
	items, err := s.items(ctx, keys)
	if err != nil {
		return nil, err
	}
	leases := make(map[engine.LeaseID]*task.Lease, len(items))
	for key, item := range items {
		if leases[ids[key]], err = decodeLease(item); err != nil {
			return nil, err
		}
	}
	return leases, nil
}

func decodeLease(item table.Item) (*task.Lease, error) {
	lease, err := decodeValue[task.Lease](item)
	lease.Version = item.Version
	return &lease, err
}

// RenewLease writes the next version of a lease.
func (s *Store) RenewLease(ctx context.Context, head *task.Head, renewed task.Lease) error {
	return s.commit(ctx, putLease(head, renewed))
}
