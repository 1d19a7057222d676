package dynamofeed

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"quorate/internal/storage/table"
)

// Checkpoints is the partition that says how far the stream has been read.
const Checkpoints = "stream-checkpoints"

const (
	checkpointFormat = 1
	finishedStep     = "finished"
	saveTimeout      = 5 * time.Second
)

// position is how far a shard has been delivered.
type position struct {
	sequence string
	finished bool
}

// checkpoints keeps an item for each shard. They have no signal, so the feed leaves them out.
type checkpoints struct{ table table.Table }

func checkpointKey(shardID string) table.Key {
	return table.Key{Partition: Checkpoints, Sort: shardID}
}

func (c checkpoints) load(ctx context.Context, shardID string) (position, error) {
	item, err := c.table.Get(ctx, checkpointKey(shardID))
	if errors.Is(err, table.ErrNotFound) {
		return position{}, nil
	}
	return position{sequence: string(item.Body), finished: item.Step == finishedStep}, err
}

// save outlasts ctx, so that a shutdown does not repeat the batch that it had just delivered.
func (c checkpoints) save(ctx context.Context, shard *shard) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveTimeout)
	defer cancel()
	item := table.Item{Key: checkpointKey(shard.id), Format: checkpointFormat, Body: []byte(shard.sequence)}
	if shard.finished {
		item.Step = finishedStep
	}
	return c.table.Commit(ctx, table.Put(item))
}

// prune deletes the checkpoints of shards that are gone. One page will do: shard ids start with a time, so the oldest come first.
func (c checkpoints) prune(ctx context.Context, shards map[string]*shard) error {
	page, err := c.table.Page(ctx, table.Query{Partition: Checkpoints})
	if err != nil {
		return err
	}
	for _, item := range page.Items {
		if shards[item.Sort] != nil {
			continue
		}
		if item.Step != finishedStep {
			slog.WarnContext(ctx, "a shard left the stream before it was read to its end, so changes may have been missed", "shard", item.Sort)
		}
		if err := c.table.Commit(ctx, table.Delete(item.Key)); err != nil {
			return err
		}
	}
	return nil
}
