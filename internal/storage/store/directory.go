package store

import (
	"context"

	"quorate/internal/base/limits"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
)

// Records reads agents, people and the index of groups.
func (s *Store) Records(ctx context.Context, agentIDs, personIDs []string, index bool) (identity.Records, error) {
	records := identity.Records{Agents: map[string]*identity.Agent{}, People: map[string]*identity.Person{}}
	keys := make([]table.Key, 0, len(agentIDs)+len(personIDs)+1)
	for _, id := range agentIDs {
		keys = append(keys, under(agentsPrefix, id))
	}
	for _, id := range personIDs {
		keys = append(keys, personKey(id))
	}
	if index {
		keys, records.Index = append(keys, groupIndexKey), &identity.GroupIndex{}
	}
	items, err := s.items(ctx, keys)
	for key, item := range items {
		if err != nil {
			break
		}
		switch key.Partition {
		case agentsPrefix.Partition:
			records.Agents[key.Sort], err = decodeAgent(item)
		case peoplePrefix.Partition:
			var person *identity.Person
			person, err = decodePerson(item)
			records.People[limits.Fold(person.ID)] = person
		default:
			records.Index, err = decodeGroupIndex(item)
		}
	}
	return records, err
}

// ListPeople reads people in order of folded id.
func (s *Store) ListPeople(ctx context.Context, afterID string, limit int) ([]*identity.Person, bool, error) {
	return page(ctx, s, peoplePrefix, personKey(afterID).Sort, limit, decodePerson)
}

func decodePerson(item table.Item) (*identity.Person, error) {
	person, err := decodeValue[identity.Person](item)
	person.Version = item.Version
	return &person, err
}

// Update commits a change to the directory.
func (s *Store) Update(ctx context.Context, update identity.Update) error {
	writes := auditWrites(update.Audit)
	if update.Agent != nil {
		writes = append(writes, agentWrites(update.Agent)...)
	}
	if person := update.Person; person != nil {
		writes = append(writes, next(encode(personKey(person.ID), person), person.Version))
	}
	if update.Index != nil {
		writes = append(writes, next(encode(groupIndexKey, update.Index), update.Index.Version))
	}
	if update.Group != nil {
		writes = append(writes, groupWrite(update.Index, update.Group))
	}
	for _, key := range update.PutKeys {
		for _, place := range keyPlaces(key.ID) {
			writes = append(writes, table.Put(encode(place, key)))
		}
	}
	for _, key := range update.RevokeKeys {
		writes = append(writes, table.Delete(credentialKey(key.ID)), table.Put(encode(under(keysPrefix, key.ID), key)))
	}
	for _, id := range update.RemoveKeys {
		for _, place := range keyPlaces(id) {
			writes = append(writes, table.Delete(place))
		}
	}
	if update.Recheck != nil {
		writes = append(writes, putRecheck(update.Recheck))
	}
	return s.commit(ctx, writes...)
}
