package store

import (
	"context"

	"quorate/internal/identity"
	"quorate/internal/storage/table"
)

// Key reads a key's record.
func (s *Store) Key(ctx context.Context, id string) (*identity.Key, error) {
	return get(ctx, s, credentialKey(id), decode[identity.Key])
}

// ListKeys reads keys in order of id.
func (s *Store) ListKeys(ctx context.Context, afterID string, limit int) ([]*identity.Key, bool, error) {
	return page(ctx, s, keysPrefix, afterID, limit, decodeKey)
}

// keyPlaces returns where requests find a key, and where it is listed.
func keyPlaces(id string) []table.Key { return []table.Key{credentialKey(id), under(keysPrefix, id)} }
