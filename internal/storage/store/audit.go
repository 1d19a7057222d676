package store

import (
	"context"
	"errors"
	"slices"

	"quorate/internal/audit"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

func auditWrites(entries ...*audit.Entry) (writes []table.Write) {
	for _, entry := range entries {
		if entry != nil {
			writes = append(writes, table.Put(encode(auditKey(entry), entry)))
		}
	}
	return writes
}

// AddAuditEntry writes an entry, unless it has been written already.
func (s *Store) AddAuditEntry(ctx context.Context, entry *audit.Entry) error {
	err := s.commit(ctx, next(encode(auditKey(entry), entry), 1))
	if !errors.Is(err, table.ErrConflict) {
		return err
	}
	// A conflict is also how a write fails that only met another on its way.
	if _, getErr := s.table.Get(ctx, auditKey(entry)); getErr != nil {
		return err
	}
	return nil
}

// AuditEntries merges a page from each partition of the log that is asked for.
func (s *Store) AuditEntries(ctx context.Context, parts audit.Parts, since, until task.Instant, after string, limit int) ([]audit.Positioned, bool, error) {
	partitions := auditPartitions(parts)
	items, more, err := readMerged(s, len(partitions), func(item table.Item) string { return item.Sort }, func(i int) ([]table.Item, bool, error) {
		return page(ctx, s, partitions[i], max(after, ordinal(int64(since))), shareOf(limit, len(partitions)), func(item table.Item) (table.Item, error) { return item, nil })
	})
	if err != nil {
		return nil, false, err
	}
	end := ordinal(int64(until))
	if past := slices.IndexFunc(items, func(item table.Item) bool { return item.Sort >= end }); past >= 0 {
		items, more = items[:past], false
	}
	entries, err := readAll(items, func(item table.Item) (audit.Positioned, error) {
		entry, err := decode[audit.Entry](item)
		return audit.Positioned{Position: item.Sort, Entry: entry}, err
	})
	return entries, more, err
}
