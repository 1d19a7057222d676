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

// RemoveUnlessWanted removes a list's entry, unless it is among a task's listings.
func (s *Store) RemoveUnlessWanted(ctx context.Context, entry table.Key, taskID string, wanted []task.Listing) (removed bool, err error) {
	if slices.ContainsFunc(wanted, func(listing task.Listing) bool { return listingKey(taskID, listing) == entry }) {
		return false, nil
	}
	return true, s.commit(ctx, table.Delete(entry))
}
