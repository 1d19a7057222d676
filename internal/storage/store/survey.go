package store

import (
	"context"
	"slices"
	"strings"

	"quorate/internal/followup"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// Survey scans the table for all that a reindex looks at.
func (s *Store) Survey(ctx context.Context, visit func(followup.Surveyed) error) error {
	return s.table.Scan(ctx, func(item table.Item) error {
		found, err := followup.Surveyed{}, CheckFormat(item)
		if err != nil {
			return err
		}
		switch taskID, ofTask := strings.CutPrefix(item.Partition, taskPartitions); {
		case isHead(item.Key):
			found.TaskID = taskID
		case ofTask && inJournal(item.Key):
			found.TaskID = taskID
			found.Entry, found.Err = decodeEntry(item)
		case strings.HasPrefix(item.Partition, listPartitions):
			_, position, _ := strings.Cut(item.Sort, "#")
			listed, err := parseListing("#" + position)
			found.TaskID, found.Listing, found.Err = listed.TaskID, &item.Key, err
		case item.Partition == rechecksPrefix.Partition:
			found.Recheck, found.Err = decodeRecheck(item)
		default:
			return nil
		}
		return visit(found)
	})
}

func inJournal(key table.Key) bool {
	_, rest, _ := strings.Cut(key.Sort, "#")
	return strings.HasPrefix(rest, "journal#")
}

// RemoveIfMisplaced removes a list's entry if it is in a shard that is not its task's.
// Unsure means that the setting changed meanwhile, so the entry may have come to be wanted.
func (s *Store) RemoveIfMisplaced(ctx context.Context, entry table.Key, taskID string) (removed, unsure bool, err error) {
	err = s.withShards(ctx, func(shards followup.Shards) error {
		if unsure = removed; removed || slices.Contains(shardsOf(taskID, shards), shardIn(entry)) {
			return nil
		}
		removed = true
		return s.commit(ctx, table.Delete(entry))
	})
	return removed, unsure, err
}

// RemoveUnlessWanted removes a list's entry, unless it is among a task's listings.
func (s *Store) RemoveUnlessWanted(ctx context.Context, entry table.Key, taskID string, wanted []task.Listing) (removed bool, err error) {
	if slices.ContainsFunc(wanted, func(listing task.Listing) bool { return listingKey(taskID, listing, shardIn(entry)) == entry }) {
		return false, nil
	}
	return true, s.commit(ctx, table.Delete(entry))
}
