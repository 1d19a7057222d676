package identity

import (
	"context"
	"slices"

	"quorate/internal/base/limits"
)

// UpdateGroupsOf brings each group into line with a person's record: whether they are disabled, and where their
// provider puts them. Each change sets off a recheck of that group's tasks.
func (d *Directory) UpdateGroupsOf(ctx context.Context, personID string) error {
	for outdated := true; outdated; {
		request := d.Request(Caller{})
		err := d.update(ctx, func() (Update, error) {
			outdated = false
			records, err := d.Store.Records(ctx, nil, []string{personID}, true)
			person := records.People[limits.Fold(personID)]
			if err != nil || person == nil || person.ID != personID {
				return Update{}, err
			}
			groups, err := d.Store.Groups(ctx, records.Index, records.Index.ids()...)
			if err != nil {
				return Update{}, err
			}
			for _, id := range person.Account.Groups {
				if records.Index.Versions[id] == 0 && records.Index.hasRoomFor(id) == nil {
					groups = append(groups, &Group{ID: id})
				}
			}
			for _, group := range groups {
				if next := group.updatedFor(person); next != nil {
					outdated = true
					update := d.planGroup(records.Index, next)
					if len(next.Members) != len(group.Members) {
						update.Audit = membersChanged(request, group.Members, next)
					}
					return update, nil
				}
			}
			if person.DisabledAt == 0 {
				return Update{}, nil
			}
			// Another request may be about to write a group with this person as they were. A new version of the index makes it read again.
			return Update{Index: records.Index.next()}, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// updatedFor returns the group as a person's record would have it, or nil if it is so already. A full group takes nobody in.
func (g *Group) updatedFor(p *Person) *Group {
	member, provided := slices.Contains(g.Members, p.ID), slices.Contains(g.FromSignIn, p.ID)
	switch wanted := slices.Contains(p.Account.Groups, g.ID); {
	case wanted && !member:
		if _, err := distinctMembers(listing(g.Members, p.ID, true)); err != nil {
			return nil
		}
		member, provided = true, true
	case provided && !wanted:
		member, provided = false, false
	case !member || slices.Contains(g.Disabled, p.ID) == p.Disabled:
		return nil
	}
	return &Group{
		ID: g.ID, Members: listing(g.Members, p.ID, member),
		Disabled: listing(g.Disabled, p.ID, member && p.Disabled), FromSignIn: listing(g.FromSignIn, p.ID, provided),
	}
}

// listing returns a copy of ids that has an id or lacks it.
func listing(ids []string, id string, listed bool) []string {
	if ids = slices.Clone(ids); !listed {
		return slices.DeleteFunc(ids, func(other string) bool { return other == id })
	}
	if !slices.Contains(ids, id) {
		ids = append(ids, id)
	}
	return ids
}
