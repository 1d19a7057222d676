package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quorate/internal/engine"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// List merges a page from each shard of each list.
func (s *Store) List(ctx context.Context, after string, limit int, lists ...task.List) ([]engine.Listed, bool, error) {
	var positions []string
	more := false
	for _, list := range lists {
		read := s.positions
		if list.Kind.HasSections() && list.Section == "" {
			read = s.positionsInSections
		}
		for shard := range uint32(shards) {
			found, shardHasMore, err := read(ctx, listPrefix(list, shard), after, limit)
			if err != nil {
				return nil, false, err
			}
			positions, more = append(positions, found...), more || shardHasMore
		}
	}
	slices.Sort(positions)
	positions = slices.Compact(positions)

	entries := make([]engine.Listed, min(limit, len(positions)))
	for i := range entries {
		var err error
		if entries[i], err = parseListing(positions[i]); err != nil {
			return nil, false, err
		}
	}
	return entries, more || len(positions) > limit, nil
}

func (s *Store) positions(ctx context.Context, prefix table.Key, after string, limit int) ([]string, bool, error) {
	return page(ctx, s, prefix, after, limit, sortAfter(prefix))
}

// positionsInSections reads up to limit positions from each section of a shard. A short shard takes one call, and a long one skips from section to section.
func (s *Store) positionsInSections(ctx context.Context, shard table.Key, after string, limit int) (positions []string, more bool, err error) {
	taken := map[string]int{}
	for cursor := ""; ; {
		found, unread, err := s.positions(ctx, shard, cursor, limit)
		section := ""
		for _, sort := range found {
			if section = sort[:sectionCodeLength]; sort[sectionCodeLength:] > after {
				positions = append(positions, sort[sectionCodeLength:])
				taken[section]++
			}
		}
		if err != nil || !unread {
			return positions, more, err
		}
		if cursor = max(found[len(found)-1], section+after); taken[section] >= limit {
			// Positions start with "#", so this is past them all.
			cursor, more = section+"$", true
		}
	}
}

func parseListing(position string) (engine.Listed, error) {
	if fields := strings.Split(position, "#"); len(fields) == 4 {
		if rank, err := strconv.ParseInt(fields[1], 16, 64); err == nil {
			return engine.Listed{Position: position, Rank: task.Instant(rank), TaskID: fields[2], RunID: fields[3]}, nil
		}
	}
	return engine.Listed{}, fmt.Errorf("list entry %q is corrupt", position)
}

// Relist adds and removes entries of a task. If it fails, it may have made some of the changes.
func (s *Store) Relist(ctx context.Context, taskID string, add, remove []task.Listing) error {
	writes := make([]table.Write, 0, len(add)+len(remove))
	for _, listing := range add {
		writes = append(writes, table.Write{Item: marker(listingKey(taskID, listing)), Alone: true})
	}
	for _, listing := range remove {
		writes = append(writes, table.Write{Item: table.Item{Key: listingKey(taskID, listing)}, Delete: true, Alone: true})
	}
	for batch := range slices.Chunk(writes, table.MaxWrites) {
		if err := s.commit(ctx, batch...); err != nil {
			return err
		}
	}
	return nil
}
