package store

import (
	"context"

	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/task"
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

// PutKeyUse notes when a key was used.
func (s *Store) PutKeyUse(ctx context.Context, keyID string, at task.Instant) error {
	return s.commit(ctx, table.Put(encode(under(keyUsesPrefix, keyID), at)))
}

// KeyUses reads when each of the keys that have been used was last used.
func (s *Store) KeyUses(ctx context.Context, keyIDs []string) (map[string]task.Instant, error) {
	keys := make([]table.Key, len(keyIDs))
	for i, id := range keyIDs {
		keys[i] = under(keyUsesPrefix, id)
	}
	items, err := s.items(ctx, keys)
	uses := make(map[string]task.Instant, len(items))
	for key, item := range items {
		if uses[key.Sort], err = decodeValue[task.Instant](item); err != nil {
			break
		}
	}
	return uses, err
}

// UsedKeys reads the ids of the keys that have a use noted.
func (s *Store) UsedKeys(ctx context.Context) (ids []string, err error) {
	for after, more := "", true; more && err == nil; {
		var found []string
		if found, more, err = page(ctx, s, keyUsesPrefix, after, 0, sortAfter(keyUsesPrefix)); len(found) > 0 {
			ids, after = append(ids, found...), found[len(found)-1]
		}
	}
	return ids, err
}

// ForgetKeyUse removes the note of a key's use.
func (s *Store) ForgetKeyUse(ctx context.Context, keyID string) error {
	return s.commit(ctx, table.Delete(under(keyUsesPrefix, keyID)))
}
