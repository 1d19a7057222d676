package store

import (
	"context"

	"quorate/internal/engine"
	"quorate/internal/storage/table"
)

// Key reads a key's record.
func (s *Store) Key(ctx context.Context, id string) (*engine.Key, error) {
	return get(ctx, s, credentialKey(id), decode[engine.Key])
}

// ListKeys reads keys in order of id.
func (s *Store) ListKeys(ctx context.Context, afterID string, limit int) ([]*engine.Key, bool, error) {
	return page(ctx, s, keysPrefix, afterID, limit, decode[engine.Key])
}

// AddKey writes a key where requests find it, and where it is listed.
func (s *Store) AddKey(ctx context.Context, key *engine.Key, owner *engine.Agent) error {
	return s.commitWithOwner(ctx, owner, table.Put(encode(credentialKey(key.ID), key)), table.Put(encode(under(keysPrefix, key.ID), key)))
}

// RemoveKey removes a key from both places.
func (s *Store) RemoveKey(ctx context.Context, id string, owner *engine.Agent) error {
	return s.commitWithOwner(ctx, owner, deleteKey(id)...)
}

func deleteKey(id string) []table.Write {
	return []table.Write{table.Delete(credentialKey(id)), table.Delete(under(keysPrefix, id))}
}

func (s *Store) commitWithOwner(ctx context.Context, owner *engine.Agent, writes ...table.Write) error {
	if owner != nil {
		writes = append(writes, putAgent(owner))
	}
	return s.commit(ctx, writes...)
}
