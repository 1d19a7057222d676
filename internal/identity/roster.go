package identity

import (
	"context"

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
