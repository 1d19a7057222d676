package identity

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"quorate/internal/task"
)

// UsePrecision is how far behind a key's last use may be, and so how seldom a process writes it.
const UsePrecision = 15 * time.Minute

// keyUses holds the recent uses of keys in this process, so that a request need not write.
type keyUses struct {
	mu              sync.Mutex
	recent, unsaved map[string]task.Instant
}

func (u *keyUses) note(keyID string, now task.Instant) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if now.Sub(u.recent[keyID]) < UsePrecision {
		return
	}
	if u.recent == nil {
		u.recent, u.unsaved = map[string]task.Instant{}, map[string]task.Instant{}
	}
	maps.DeleteFunc(u.recent, func(_ string, at task.Instant) bool { return now.Sub(at) >= UsePrecision })
	u.recent[keyID], u.unsaved[keyID] = now, now
}

func (u *keyUses) pending() map[string]task.Instant {
	u.mu.Lock()
	defer u.mu.Unlock()
	return maps.Clone(u.unsaved)
}

func (u *keyUses) saved(keyID string, at task.Instant) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.unsaved[keyID] == at {
		delete(u.unsaved, keyID)
	}
}

// SaveKeyUses stores the uses of keys that this process has seen and not yet stored. Most calls find none.
func (d *Directory) SaveKeyUses(ctx context.Context) error {
	pending := d.uses.pending()
	for _, id := range slices.Sorted(maps.Keys(pending)) {
		if err := d.Store.PutKeyUse(ctx, id, pending[id]); err != nil {
			return err
		}
		d.uses.saved(id, pending[id])
	}
	return nil
}

// lastUses returns when each key that has been used was last used.
func (d *Directory) lastUses(ctx context.Context, keys []*Key) (map[string]task.Instant, error) {
	ids := make([]string, len(keys))
	for i, key := range keys {
		ids[i] = key.ID
	}
	pending := d.uses.pending()
	uses, err := d.Store.KeyUses(ctx, ids)
	if err != nil {
		return nil, err
	}
	for id, at := range pending {
		uses[id] = max(uses[id], at)
	}
	return uses, nil
}
