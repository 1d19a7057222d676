package audit

import (
	"maps"
	"slices"

	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

func (l *life) addAuthor(p policy.Participant) {
	if p.ID != "" {
		l.authors[p] = true
	}
}

func (c *commit) assign(id string) {
	if agent := policy.Agent(id); id != c.assignee && (c.byAdmin() || !c.authors[agent]) {
		c.onlyAssigned[agent] = !c.byAdmin()
	}
	maps.DeleteFunc(c.onlyAssigned, func(p policy.Participant, _ bool) bool { return p.ID != id && !c.authors[p] })
	c.assignee = id
}

// mayApprove is false of an author, unless an admin seated them as one or the step allows it.
// Even then, a seat that was cast serves only if casting has fallen back on that author.
func (l *life) mayApprove(member policy.Member) bool {
	if !l.authors[member.Participant] {
		return true
	}
	gate := l.step().Gate
	inAnySeat := gate != nil && gate.AllowSelfReview
	allowed := inAnySeat || slices.Contains(l.step().Casts, workflow.Cast{Role: member.Role, AllowSelfReview: true})
	seats := slices.DeleteFunc(l.seats(), func(s seat) bool {
		return s.Participant != member.Participant || s.Role == policy.Watcher || gate == nil && s.Role != member.Role
	})
	return allowed && len(seats) == 0 || slices.ContainsFunc(seats, func(s seat) bool {
		if s.source == cast {
			return allowed && s.forAuthor && !l.queued
		}
		return inAnySeat || s.forAuthor || allowed && (s.byAdmin || s.source != given)
	})
}

// recast follows the entry actions of a step. An author whom they leave in a cast seat is the one that casting has fallen back on.
func (c *commit) recast() {
	for _, action := range c.step().Casts {
		for i := range c.ownSeats {
			if s := &c.ownSeats[i]; s.source == cast && s.Role == action.Role && c.authors[s.Participant] && !c.panelIsClosed(s.Role) {
				s.forAuthor = true
			}
		}
	}
	c.hasCast = true
}

func (c *commit) seatCast(event task.Event) {
	c.putSeat(seat{Participant: event.Who, Role: event.Role, votes: true, source: cast, forAuthor: c.authors[event.Who]})
}

// checkCasting lets an author keep a cast seat only if it is the runner, the step allows it, and there was nobody else to cast.
func (c *commit) checkCasting() {
	for _, action := range c.step().Casts {
		for _, s := range c.ownSeats {
			if !c.hasCast || s.source != cast || s.Role != action.Role || !c.authors[s.Participant] || c.panelIsClosed(s.Role) {
				continue
			}
			other := slices.ContainsFunc(sortedKeys(c.castAs), func(id string) bool {
				agent := policy.Agent(id)
				return slices.Contains(c.castAs[id], s.Role) && !c.authors[agent] && !c.lockedOut[agent].everSince(c.freshFor(c.request))
			})
			c.require(action.AllowSelfReview && s.Participant == c.runner() && !other, NoOwnRelease, "the author %s is cast on %s", s.ID, c.head.ID)
		}
	}
}

func (c *commit) checkAuthors() {
	stored := map[policy.Participant]bool{}
	for _, author := range c.head.Authors {
		stored[author] = true
	}
	c.require(maps.Equal(stored, c.authors), NoOwnRelease, "%s has the authors %v, and should have %v", c.head.ID, stored, c.authors)
}
