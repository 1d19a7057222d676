package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"quorate/internal/base/refusal"
	"quorate/internal/followup"
	"quorate/internal/storage/table"
)

// knownShards is the setting, and when the read of it began.
type knownShards struct {
	followup.Shards
	readAt time.Time
}

// Shards reads the setting afresh.
func (s *Store) Shards(ctx context.Context) (followup.Shards, error) {
	// This drops the monotonic reading, which stands still while a machine is suspended.
	readAt := s.Environment.Now().Round(0)
	shards, err := get(ctx, s, shardsKey, func(item table.Item) (followup.Shards, error) {
		shards, err := decodeValue[followup.Shards](item)
		shards.Version = item.Version
		return shards, err
	})
	if shards.Count = cmp.Or(shards.Count, followup.DefaultShards); err == nil {
		s.shards.Store(&knownShards{shards, readAt})
	}
	return shards, err
}

// ReplaceShards writes the version that follows the one given.
func (s *Store) ReplaceShards(ctx context.Context, shards followup.Shards) error {
	err := s.commit(ctx, next(encode(shardsKey, shards), shards.Version+1))
	if errors.Is(err, table.ErrConflict) {
		return refusal.Conflict.Errorf("another reindex is changing the number of shards; let it finish, then run this one again")
	}
	return err
}

// IsShardSetting reports whether an item holds the number of shards.
func IsShardSetting(key table.Key) bool { return key == shardsKey }

func (s *Store) trustedShards(ctx context.Context) (followup.Shards, error) {
	if known := s.shards.Load(); known != nil && s.Environment.Now().Sub(known.readAt).Abs() < followup.ShardsTrustedFor {
		return known.Shards, nil
	}
	return s.Shards(ctx)
}

// withShards does work on the lists, and does it again if the setting has changed by its end. So a process may stall for any time.
func (s *Store) withShards(ctx context.Context, work func(followup.Shards) error) error {
	for used := (followup.Shards{}); ; {
		shards, err := s.trustedShards(ctx)
		if err != nil || shards == used {
			return err
		}
		if err := work(shards); err != nil {
			return err
		}
		used = shards
	}
}
