package task

import (
	"cmp"
	"slices"

	"quorate/internal/policy"
)

// groupsOf returns those of the gate's groups that a decider is in.
func (c *Change) groupsOf(p policy.Participant) ([]string, error) {
	if !p.Person {
		return nil, nil
	}
	err := c.lookUp(nil, c.Gating.Everyone.Groups)
	return c.roster.GroupsOf(p.ID, c.Gating.Everyone.Groups), err
}

// GroupsOf returns those of some groups that a person is in.
func (r Roster) GroupsOf(personID string, among []string) (groups []string) {
	for _, group := range among {
		if r.Members[group][personID] {
			groups = append(groups, group)
		}
	}
	return groups
}

// countGroups notes how many members of each requirement's groups could approve, if the change knows the groups.
// It counts no further than is needed, so a group's size costs nothing.
func (c *Change) countGroups() {
	groups := c.Gating.Everyone.Groups
	if len(groups) == 0 || slices.ContainsFunc(groups, func(group string) bool { _, known := c.roster.Members[group]; return !known }) {
		return
	}
	var sizes []int
	for _, result := range c.Results() {
		result.Each(func(leaf *policy.Result) {
			if len(leaf.Groups) > 0 {
				sizes = append(sizes, make([]int, leaf.Index+1-len(sizes))...)
				sizes[leaf.Index] = c.ableMembers(leaf, c.roster.Members)
			}
		})
	}
	c.GroupSizes = sizes
}

func (t Task) ableMembers(leaf *policy.Result, members map[string]map[string]bool) int {
	var able []string
	for _, group := range leaf.Groups {
		for id := range members[group] {
			person := policy.Person(id)
			named := slices.ContainsFunc(leaf.Eligible, func(m policy.Member) bool { return m.Participant == person })
			if !named && !t.Barred(policy.Member{Participant: person}) {
				able = including(able, id)
			}
			if len(able) >= cmp.Or(leaf.Required, 1) {
				return len(able)
			}
		}
	}
	return len(able)
}
