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

// List merges a page from each of a list's shards.
func (s *Store) List(ctx context.Context, list task.List, after string, limit int) ([]engine.Listed, bool, error) {
	var positions []string
	more := false
	for shard := range uint32(shards) {
		prefix := listPrefix(list, shard)
		found, shardHasMore, err := page(ctx, s, prefix, after, limit, sortAfter(prefix))
		if err != nil {
			return nil, false, err
		}
		positions, more = append(positions, found...), more || shardHasMore
	}
	slices.Sort(positions)

	entries := make([]engine.Listed, min(limit, len(positions)))
	for i := range entries {
		var err error
		if entries[i], err = parseListing(positions[i]); err != nil {
			return nil, false, err
		}
	}
	return entries, more || len(positions) > limit, nil
}

func parseListing(position string) (engine.Listed, error) {
	if fields := strings.Split(position, "#"); len(fields) == 4 {
		if rank, err := strconv.ParseInt(fields[1], 16, 64); err == nil {
			return engine.Listed{Position: position, Rank: task.Instant(rank), TaskID: fields[2], RunID: fields[3]}, nil
		}
	}
	return engine.Listed{}, fmt.Errorf("list entry %q is corrupt", position)
}

// Projection reads which entries the lists hold for a task.
func (s *Store) Projection(ctx context.Context, taskID string) (engine.Projection, error) {
	return get(ctx, s, projectionKey(taskID), func(item table.Item) (engine.Projection, error) {
		projection, err := decodeValue[engine.Projection](item)
		projection.Version = item.Version
		return projection, err
	})
}

// Project changes a task's entries, and the record of them, together.
func (s *Store) Project(ctx context.Context, taskID string, projection engine.Projection, add, remove []task.Listing) error {
	writes := []table.Write{next(encode(projectionKey(taskID), projection), projection.Version)}
	for _, listing := range remove {
		writes = append(writes, table.Delete(listingKey(taskID, listing)))
	}
	for _, listing := range add {
		writes = append(writes, table.Put(marker(listingKey(taskID, listing))))
	}
	return s.commit(ctx, writes...)
}
