package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"quorate/internal/engine"
	"quorate/internal/followup"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// List merges a page from each shard of each list.
func (s *Store) List(ctx context.Context, after string, limit int, lists ...task.List) (entries []engine.Listed, more bool, err error) {
	var positions []string
	err = s.withShards(ctx, func(shards followup.Shards) (err error) {
		positions, more, err = s.positionsInLists(ctx, shards, after, limit, lists)
		return err
	})
	if err != nil {
		return nil, false, err
	}
	entries = make([]engine.Listed, min(limit, len(positions)))
	for i := range entries {
		if entries[i], err = parseListing(positions[i]); err != nil {
			return nil, false, err
		}
	}
	return entries, more || len(positions) > limit, nil
}

// positionsInLists returns at least limit positions, if there are so many.
func (s *Store) positionsInLists(ctx context.Context, shards followup.Shards, after string, limit int, lists []task.List) (positions []string, more bool, err error) {
	count, share := max(shards.Count, shards.Next), shareOf(limit, shards.Count)
	for {
		found, more, err := readMerged(s, count*len(lists), func(position string) string { return position }, func(i int) ([]string, bool, error) {
			list, read := lists[i/count], s.positions
			if list.Kind.HasSections() && list.Section == "" {
				read = s.positionsInSections
			}
			found, more, err := read(ctx, listPrefix(list, i%count), after, share)
			// With sections, only the first of them are sure to have no gap.
			slices.Sort(found)
			return found[:min(share, len(found))], more || len(found) > share, err
		})
		if positions = append(positions, slices.Compact(found)...); err != nil || !more || len(positions) >= limit {
			return positions, more, err
		}
		after = positions[len(positions)-1]
	}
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
	var written []int
	return s.withShards(ctx, func(shards followup.Shards) error {
		var writes []table.Write
		own := shardsOf(taskID, shards)
		for _, shard := range append(task.Without(written, own), own...) {
			for i, listing := range slices.Concat(add, remove) {
				if key := listingKey(taskID, listing, shard); i < len(add) && slices.Contains(own, shard) {
					writes = append(writes, table.Write{Item: marker(key), Alone: true})
				} else {
					writes = append(writes, table.Write{Item: table.Item{Key: key}, Delete: true, Alone: true})
				}
			}
		}
		written = own
		return s.commitEach(ctx, writes)
	})
}

func (s *Store) commitEach(ctx context.Context, writes []table.Write) error {
	for batch := range slices.Chunk(writes, table.MaxWrites) {
		if err := s.commit(ctx, batch...); err != nil {
			return err
		}
	}
	return nil
}
