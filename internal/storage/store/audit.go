package store

import (
	"context"
	"errors"
	"slices"
	"strings"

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
	var items []table.Item
	// Past the end of the first page that is cut short, an entry may be missing.
	known, cut := "", false
	for _, partition := range partitions {
		found, more, err := page(ctx, s, partition, max(after, ordinal(int64(since))), max(5*limit/4/len(partitions), 10), func(item table.Item) (table.Item, error) { return item, nil })
		if err != nil {
			return nil, false, err
		}
		if items = append(items, found...); more && (!cut || found[len(found)-1].Sort < known) {
			known, cut = found[len(found)-1].Sort, true
		}
	}
	end := ordinal(int64(until))
	items = slices.DeleteFunc(items, func(item table.Item) bool { return item.Sort >= end || cut && item.Sort > known })
	slices.SortFunc(items, func(a, b table.Item) int { return strings.Compare(a.Sort, b.Sort) })
	entries, err := readAll(items, func(item table.Item) (audit.Positioned, error) {
		entry, err := decode[audit.Entry](item)
		return audit.Positioned{Position: item.Sort, Entry: entry}, err
	})
	return entries, cut && known < end, err
}
