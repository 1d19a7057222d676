package identity

import (
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
)

// PeopleByID returns those of some people who are registered, in the same order. It checks no caller.
func (d *Directory) PeopleByID(ctx context.Context, ids []string) (people []api.Person, err error) {
	records, err := d.Store.Records(ctx, nil, ids, false)
	for _, id := range ids {
		if person := records.People[limits.Fold(id)]; person != nil && person.ID == id {
			people = append(people, person.view())
		}
	}
	return people, err
}

// AdminIDs returns the people who are admins. It checks no caller.
func (d *Directory) AdminIDs(ctx context.Context) (ids []string, err error) {
	keys, err := d.keysWhere(ctx, func(key *Key) bool { return key.Role == api.AdminRole })
	for _, key := range keys {
		ids = append(ids, key.Subject)
	}
	if err != nil {
		return nil, err
	}
	// One who signs in is an admin between sign-ins too.
	people, err := d.allPeople(ctx)
	for _, person := range people {
		if person.Account.Role == api.AdminRole {
			ids = append(ids, person.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}
