package identity

import (
	"context"
	"maps"
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
)

// GroupIndex names the present version of every group. It is small enough to be read beside a task's head,
// and a process reads each version of a group once, so a verdict costs the same whatever a group's size.
type GroupIndex struct {
	Version int64 `cbor:"-"`
	// Versions has, for each group, the version of the index that last wrote it.
	Versions map[string]int64 `cbor:"1,keyasint,omitempty"`
}

// GroupIndex reads the index of groups.
func (d *Directory) GroupIndex(ctx context.Context) (*GroupIndex, error) {
	records, err := d.Store.Records(ctx, nil, nil, true)
	return records.Index, err
}

func (index *GroupIndex) ids() []string { return slices.Sorted(maps.Keys(index.Versions)) }

func (index *GroupIndex) next() *GroupIndex {
	next := &GroupIndex{Version: index.Version + 1, Versions: map[string]int64{}}
	maps.Copy(next.Versions, index.Versions)
	return next
}

func (index *GroupIndex) hasRoomFor(id string) error {
	if _, exists := index.Versions[id]; exists {
		return nil
	}
	for other := range index.Versions {
		if limits.Fold(other) == limits.Fold(id) {
			return refusal.Conflict.Errorf("%q differs from the group %q only by letter case or Unicode form; use that id, or choose a distinct one", id, other)
		}
	}
	if len(index.Versions) >= limits.MaxGroups {
		return refusal.Invalid.Errorf("there is a limit of %d groups; delete one first", limits.MaxGroups)
	}
	return nil
}
