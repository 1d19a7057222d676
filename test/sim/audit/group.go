package audit

import (
	"slices"

	"quorate/internal/policy"
)

type membership struct{ group, personID string }

func (a *Auditor) groupWritten(r *Request, id string) {
	var members, disabled []string
	for _, group := range must(a.store.Groups(ctx, must(a.store.Records(ctx, nil, nil, true)).Index, id)) {
		members, disabled = group.Members, group.Disabled
	}
	for _, personID := range slices.Concat(a.listed[id], members) {
		m := membership{id, personID}
		a.enabled[m] = a.updated(a.enabled[m], slices.Contains(members, personID) && !slices.Contains(disabled, personID), r)
	}
	a.listed[id] = members
}

// checkGroups is for a system at rest, in which each group has heard which of its members are disabled.
func (a *Auditor) checkGroups() {
	for _, id := range sortedKeys(a.listed) {
		for _, personID := range a.listed[id] {
			disabled := a.lockedOut[policy.Person(personID)].holdsNow()
			a.require(a.enabled[membership{id, personID}].holdsNow() != disabled, Requirements, "group %s has not heard that %s has disabled=%t", id, personID, disabled)
		}
	}
}

// checkGroupsOf expects membership to have been read during the request that cast a verdict.
func (c *commit) checkGroupsOf(v *verdict) {
	since := c.freshFor(c.request)
	for _, group := range slices.Concat(c.everyone().Groups, v.groups) {
		member := c.enabled[membership{group, v.decider.ID}]
		right := !v.decider.Person || !member.alwaysSince(since)
		if slices.Contains(v.groups, group) {
			right = v.decider.Person && member.everSince(since)
			v.overtaken = v.overtaken || !member.alwaysSince(since) || c.lockedOut[v.decider].everSince(since)
		}
		c.require(right, Requirements, "#%d was cast in the groups %v, which is wrong as to %s", c.request.Number, v.groups, group)
	}
}

// followGroups takes in the groups that the task has found its deciders to have left, which the trail does not show.
func (c *commit) followGroups() {
	for _, v := range c.verdicts {
		if len(v.groups) == 0 || v.round != c.round {
			continue
		}
		for _, ballot := range c.ballots(v.round) {
			if ballot.Verdict.ID != v.id {
				continue
			}
			kept := ballot.Verdict.Groups
			for _, group := range slices.Concat(v.groups, kept) {
				mayHaveLeft := !c.enabled[membership{group, v.decider.ID}].alwaysSince(c.freshFor(c.request))
				c.require(slices.Contains(v.groups, group) && (slices.Contains(kept, group) || mayHaveLeft), Requirements,
					"the verdict of %s on %s went from the groups %v to %v", v.decider.ID, c.head.ID, v.groups, kept)
			}
			v.groups = kept
		}
	}
}
