package store

import (
	"context"

	"quorate/internal/identity"
	"quorate/internal/storage/table"
)

// Groups returns groups from the cache, and reads those of which the index names a newer version.
func (s *Store) Groups(ctx context.Context, index *identity.GroupIndex, ids ...string) (groups []*identity.Group, err error) {
	for _, id := range ids {
		version, exists := index.Versions[id]
		if !exists {
			continue
		}
		group, cached := s.groups.Get(id)
		if !cached || group.Version < version {
			// Only a Get is sure to see the commit that the index has seen.
			if group, err = get(ctx, s, groupKey(id), decodeGroup); err != nil {
				return nil, err
			}
		}
		if group != nil {
			s.groups.Add(id, group)
			groups = append(groups, group)
		}
	}
	return groups, nil
}

func decodeGroup(item table.Item) (*identity.Group, error) {
	group, err := decode[identity.Group](item)
	if err == nil {
		group.Version = item.Version
	}
	return group, err
}

func decodeGroupIndex(item table.Item) (*identity.GroupIndex, error) {
	index, err := decodeValue[identity.GroupIndex](item)
	index.Version = item.Version
	return &index, err
}

func groupWrite(index *identity.GroupIndex, group *identity.Group) table.Write {
	item := encode(groupKey(group.ID), group)
	item.Version = group.Version
	_, exists := index.Versions[group.ID]
	return table.Write{Item: item, Delete: !exists}
}
