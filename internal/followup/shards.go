package followup

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"quorate/internal/task"
)

const (
	// DefaultShards is the number that a store has until it is changed. It is part of the stored format.
	DefaultShards = 4
	// MaxShards bounds what one read of a list costs.
	MaxShards = 256
	// ShardsTrustedFor is how long a process goes by the Shards that it has read.
	ShardsTrustedFor = 10 * time.Second
	// shardsKnownAfter allows for clocks that run at different rates, or are set.
	shardsKnownAfter = ShardsTrustedFor + 2*time.Second
)

// Shards says over how many partitions each list is spread, so that none is hot.
//
// A change has two steps: Next is set, and once every entry has been copied it becomes Count. In between, an entry is written to its place
// under both numbers, and both are read. So a process that is one step behind misses nothing, and none is ever two behind.
type Shards struct {
	Count   int   `cbor:"1,keyasint"`
	Next    int   `cbor:"2,keyasint,omitempty"`
	Version int64 `cbor:"-"`
}

// CheckShards refuses a number of shards that a store cannot have.
func CheckShards(count int) error {
	if count < 1 || count > MaxShards {
		return fmt.Errorf("the number of shards must be from 1 to %d, not %d", MaxShards, count)
	}
	return nil
}

// BeginReshard starts a change of the number of shards, which Reindex carries out. It first finishes one that was cut short.
func (s *Service) BeginReshard(ctx context.Context, count int) error {
	if err := CheckShards(count); err != nil {
		return err
	}
	shards, err := s.Store.Shards(ctx)
	if err == nil && shards.Next != count {
		shards, err = s.finishReshard(ctx)
	}
	if err != nil || shards.Count == count || shards.Next == count {
		return err
	}
	shards.Next = count
	return s.Store.ReplaceShards(ctx, shards)
}

// finishReshard carries out the change that has begun, if one has. The entries in the old places are left as strays.
func (s *Service) finishReshard(ctx context.Context) (Shards, error) {
	shards, err := s.Store.Shards(ctx)
	if err != nil || shards.Next == 0 {
		return shards, err
	}
	if err := s.copyEntries(ctx); err != nil {
		return shards, fmt.Errorf("the change to %d shards is unfinished, and no list is harmed; run `quorate reindex` again: %w", shards.Next, err)
	}
	if err := s.Store.ReplaceShards(ctx, Shards{Count: shards.Next, Version: shards.Version}); err != nil {
		return shards, err
	}
	if err := s.AwaitShardsKnown(ctx); err != nil {
		return shards, err
	}
	return s.Store.Shards(ctx)
}

func (s *Service) copyEntries(ctx context.Context) error {
	if err := s.AwaitShardsKnown(ctx); err != nil {
		return err
	}
	// A head of an earlier format does not say which entries it has.
	if err := s.Upgrade(ctx); err != nil {
		return err
	}
	if err := s.finishRecheck(ctx, task.List{Kind: task.AllTasks}); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(reindexesAtOnce)
	err := s.Store.Survey(ctx, func(found Surveyed) error {
		if found.isHead() {
			group.Go(func() error { return s.Relist(ctx, found.TaskID) })
		}
		return ctx.Err()
	})
	return cmp.Or(group.Wait(), err)
}

// AwaitShardsKnown returns once every process goes by the Shards that are stored now.
func (s *Service) AwaitShardsKnown(ctx context.Context) error {
	return s.Directory.Environment.Sleep(ctx, shardsKnownAfter)
}
