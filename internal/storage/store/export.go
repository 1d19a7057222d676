package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

const (
	exportsAtOnce = 16
	// exportAttempts is how often a task may change while it is read before the export gives up.
	exportAttempts = 500
)

// Export visits the items of a table that is being written and has no snapshots, one at a time and with no signal.
// Each task is as one of its commits left it. The lists are left out, since they would not match: a reindex makes them again.
func (s *Store) Export(ctx context.Context, visit func(table.Item) error) error {
	var visiting sync.Mutex
	visitAll := func(items ...table.Item) error {
		visiting.Lock()
		defer visiting.Unlock()
		for _, item := range items {
			item.Signal = ""
			if err := visit(item); err != nil {
				return err
			}
		}
		return nil
	}

	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(exportsAtOnce)
	group.Go(func() error {
		return s.table.Scan(groupCtx, func(item table.Item) error {
			if isHead(item.Key) {
				group.Go(func() error {
					items, err := s.wholeTask(groupCtx, item)
					if err != nil {
						return err
					}
					return visitAll(items...)
				})
			}
			return groupCtx.Err()
		})
	})
	if err := group.Wait(); err != nil {
		return err
	}
	// The rest comes second, so that it has every workflow version, agent and person that a task names.
	return s.table.Scan(ctx, func(item table.Item) error {
		switch kind, _, _ := strings.Cut(item.Partition, "#"); kind + "#" {
		case taskPartitions, listPartitions, lanePartitions:
			return nil
		}
		return visitAll(item)
	})
}

// wholeTask reads a task's items between two reads of its head, until those two agree.
// The journal never changes, so a further attempt reads only what has been added to it.
func (s *Store) wholeTask(ctx context.Context, headItem table.Item) ([]table.Item, error) {
	taskID := strings.TrimPrefix(headItem.Partition, taskPartitions)
	var journal []table.Item
	for range exportAttempts {
		head, err := decodeHead(taskID, headItem)
		if err != nil {
			return nil, err
		}
		prefix := journalPrefix(head)
		if len(journal) > 0 && !strings.HasPrefix(journal[0].Sort, prefix.Sort) {
			journal = nil // The id has been deleted and used again.
		}
		if journal, err = s.extendJournal(ctx, journal, head); err != nil {
			return nil, err
		}
		rest, err := s.itemsBeside(ctx, prefix)
		if err != nil {
			return nil, err
		}
		if rest, err = s.withNewestParts(ctx, rest, head); err != nil {
			return nil, err
		}
		if headItem, err = s.table.Get(ctx, headItem.Key); err != nil {
			return nil, err
		}
		if headItem.Version == head.Version {
			if head.Place != (task.Place{}) {
				rest = append(rest, next(marker(placeKey(head)), 1).Item)
			}
			return append(append(journal, rest...), headItem), nil
		}
	}
	return nil, fmt.Errorf("task %q changed each of the %d times that it was read; try again when it is less busy", taskID, exportAttempts)
}

// itemsBeside reads a task's partition, but for its head and the items under a prefix.
func (s *Store) itemsBeside(ctx context.Context, skipped table.Key) (items []table.Item, err error) {
	for query := (table.Query{Partition: skipped.Partition, Limit: table.MaxWrites}); ; {
		found, err := s.table.Page(ctx, query)
		for _, item := range found.Items {
			if query.After = item.Sort; strings.HasPrefix(item.Sort, skipped.Sort) {
				query.After = skipped.Sort + "~" // This is past every ordinal.
			} else if item.Sort != headKey("").Sort {
				items = append(items, item)
			}
		}
		if err != nil || !found.More {
			return items, err
		}
	}
}

// withNewestParts reads a head's texts and latest closed rounds by name, since a page may have seen half of the commit that wrote them.
func (s *Store) withNewestParts(ctx context.Context, paged []table.Item, head *task.Head) ([]table.Item, error) {
	var names []string
	for _, text := range textParts(head, task.Texts{}) {
		if text.version != 0 {
			names = append(names, textName(text.kind, text.version))
		}
	}
	for number := 1; number <= head.Round; number++ {
		if number == head.Round-1 || head.RoundVersion(number) == head.Version {
			names = append(names, roundName(number))
		}
	}
	for _, name := range names {
		item, err := s.table.Get(ctx, historyKey(head, name))
		if errors.Is(err, table.ErrNotFound) {
			continue // It is inside its journal entry.
		}
		if err != nil {
			return nil, err
		}
		paged = append(slices.DeleteFunc(paged, func(old table.Item) bool { return old.Key == item.Key }), item)
	}
	return paged, nil
}

// extendJournal adds the entries that follow those that have been read, up to the head's.
func (s *Store) extendJournal(ctx context.Context, journal []table.Item, head *task.Head) ([]table.Item, error) {
	var keys []table.Key
	for version := head.FirstVersion; version <= head.Version; version++ {
		if key := under(journalPrefix(head), ordinal(version)); len(journal) == 0 || key.Sort > journal[len(journal)-1].Sort {
			keys = append(keys, key)
		}
	}
	added, err := getMany(ctx, s.namedItems, keys, func(item table.Item) (table.Item, error) { return item, nil })
	return append(journal, added...), err
}

func isHead(key table.Key) bool {
	taskID, ofTask := strings.CutPrefix(key.Partition, taskPartitions)
	return ofTask && key == headKey(taskID)
}

// IsFormatMark reports whether an item is the mark of an upgraded store.
func IsFormatMark(key table.Key) bool { return key == formatKey }

// InNewStore reports whether an item is one that Quorate writes to a store that nobody has used.
func InNewStore(key table.Key) bool {
	return key == formatKey || key == canaryKey || key.Partition == rechecksPrefix.Partition
}

// UnmarkUpgraded has the store upgraded again, as it must be once it has been given older data.
func (s *Store) UnmarkUpgraded(ctx context.Context) error {
	return s.commit(ctx, table.Delete(formatKey))
}
