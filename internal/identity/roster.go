package identity

import (
	"context"
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Roster answers a rule's question about participants and groups, in one call once this process knows the groups.
// The index is one that the request has read already, or nil.
func (d *Directory) Roster(ctx context.Context, participants []policy.Participant, groupIDs []string, index *GroupIndex) (task.Roster, error) {
	var agents, people []string
	for _, p := range participants {
		if p.Person {
			people = append(people, p.ID)
		} else {
			agents = append(agents, p.ID)
		}
	}
	records := Records{Index: index}
	if len(participants) > 0 || index == nil {
		var err error
		if records, err = d.Store.Records(ctx, agents, people, len(groupIDs) > 0); err != nil {
			return task.Roster{}, err
		}
	}

	roster := task.Roster{Standings: make(map[policy.Participant]task.Standing, len(participants)), Members: make(map[string]map[string]bool, len(groupIDs))}
	for _, id := range agents {
		roster.Standings[policy.Agent(id)] = records.Agents[id].Standing()
	}
	for _, id := range people {
		roster.Standings[policy.Person(id)] = records.People[limits.Fold(id)].standingAs(id)
	}
	for _, id := range groupIDs {
		roster.Members[id] = nil
	}
	groups, err := d.Store.Groups(ctx, records.Index, groupIDs...)
	for _, group := range groups {
		roster.Members[group.ID] = group.enabledMembers()
	}
	return roster, err
}

// GroupsOf returns the groups that a person is in, unless they are disabled.
func (d *Directory) GroupsOf(ctx context.Context, personID string) (ids []string, err error) {
	index, err := d.GroupIndex(ctx)
	if err != nil {
		return nil, err
	}
	groups, err := d.Store.Groups(ctx, index, index.ids()...)
	for _, group := range groups {
		if group.enabledMembers()[personID] {
			ids = append(ids, group.ID)
		}
	}
	return ids, err
}

// UpdateGroupsOf tells each of a person's groups whether they are disabled, which sets off a recheck of that group's tasks.
func (d *Directory) UpdateGroupsOf(ctx context.Context, personID string) error {
	for outdated := true; outdated; {
		err := d.update(ctx, func() (Update, error) {
			records, err := d.Store.Records(ctx, nil, []string{personID}, true)
			if err != nil {
				return Update{}, err
			}
			standing := records.People[limits.Fold(personID)].standingAs(personID)
			disabled := standing.Presence == task.Disabled
			groups, err := d.Store.Groups(ctx, records.Index, records.Index.ids()...)
			at := slices.IndexFunc(groups, func(g *Group) bool {
				return slices.Contains(g.Disabled, personID) != disabled && slices.Contains(g.Members, personID)
			})
			switch outdated = at >= 0; {
			case err != nil, !outdated && standing.Since == 0:
				return Update{}, err
			case !outdated:
				// A rival may be about to write a group with this person as they were. A new version of the index makes it read again.
				return Update{Index: records.Index.next()}, nil
			}
			next := &Group{ID: groups[at].ID, Members: groups[at].Members}
			if next.Disabled = slices.DeleteFunc(slices.Clone(groups[at].Disabled), func(id string) bool { return id == personID }); disabled {
				next.Disabled = append(next.Disabled, personID)
			}
			return d.planGroup(records.Index, next), nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
