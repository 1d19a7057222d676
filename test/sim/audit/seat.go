package audit

import (
	"cmp"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// seat is a role that someone was given at a step.
type seat struct {
	policy.Member
	stepID string
	votes  bool
	source seatSource
	// byAdmin means that an admin gave it at that step, and forAuthor that it was knowingly given to an author.
	byAdmin, forAuthor bool
}

type seatSource int

const (
	given seatSource = iota
	cast
	// listed seats are in the step's participants, and named ones in its requirements.
	listed
	named
)

func (l *life) runner() policy.Participant { return policy.Agent(cmp.Or(l.assignee, l.step().AgentID)) }

// seats returns the task's own seats from every step, and those that the workflow gives at this one.
func (l *life) seats() []seat {
	var seats []seat
	for _, s := range l.step().Seats {
		member := policy.Member{ID: s.AgentID + s.UserID, Person: s.UserID != "", Role: s.Role}
		if l.maskOf(member) < 0 {
			seats = append(seats, seat{Member: member, stepID: l.stepID, votes: s.DecisionRequired, source: listed})
		}
	}
	for _, member := range l.holders(l.everyone()) {
		seats = append(seats, seat{Member: member, stepID: l.stepID, votes: true, source: named})
	}
	for _, own := range l.ownSeats {
		own.votes = own.votes && (!l.panelIsClosed(own.Role) || own.byAdmin && own.stepID == l.stepID)
		seats = append(seats, own)
	}
	return seats
}

func (l *life) hasSeat(match func(seat) bool) bool { return slices.ContainsFunc(l.seats(), match) }

func (l *life) hasVote(member policy.Member) bool {
	return l.hasSeat(func(s seat) bool { return s.Member == member && s.votes })
}

// panelIsClosed reports whether the step lists participants in a role, and needs only some of them.
func (l *life) panelIsClosed(role policy.Role) bool {
	lists := false
	for _, s := range l.step().Seats {
		lists = lists || s.Role == role && s.DecisionRequired
	}
	return lists && slices.ContainsFunc(l.leaves(), func(r policy.Requirement) bool {
		return slices.Contains(r.Panel.Roles, role) && (r.Threshold == "majority_approve" || strings.HasPrefix(string(r.Threshold), "n_approve:"))
	})
}

func (l *life) maskOf(member policy.Member) int {
	return slices.IndexFunc(l.masks, func(m task.Mask) bool { return m.Holder == member.Participant && m.Role == member.Role })
}

// holders returns who now sits in the seats of the agents and people that a panel names.
func (l *life) holders(panel policy.Panel) (members []policy.Member) {
	add := func(member policy.Member) {
		if at := l.maskOf(member); at >= 0 {
			member.Participant = l.masks[at].Successor
		}
		if member.ID != "" {
			members = append(members, member)
		}
	}
	for _, id := range panel.Agents {
		add(policy.Member{Participant: policy.Agent(id), Role: policy.Reviewer})
	}
	for _, id := range panel.People {
		add(policy.Member{Participant: policy.Person(id), Role: policy.Approver})
	}
	return members
}

// seatNominees follows the creation of a task. An admin who names themself knows that they are its author.
func (c *commit) seatNominees(in api.NewTask) {
	seatAll := func(role policy.Role, nominees []api.Nominee) {
		for _, nominee := range nominees {
			who := must(api.Party(nominee).Participant())
			c.give(policy.Member{Participant: who, Role: role}, true, c.authors[who] || who == c.entry.Actor)
		}
	}
	seatAll(policy.Reviewer, in.Reviewers)
	seatAll(policy.Approver, in.Approvers)
}

// seatClaimed follows a request to seat someone. A vote is never lost with a seat that changes hands.
func (c *commit) seatClaimed(claim api.SeatClaim) {
	member := policy.Member{Participant: c.request.Who, Role: claim.Role}
	votes := *cmp.Or(claim.DecisionRequired, new(claim.Role != policy.Watcher)) || c.hasVote(member)
	if claimed := c.entry.Event(task.ParticipantClaimed); claimed != nil {
		seats := c.seats()
		displaced := seats[slices.IndexFunc(seats, func(s seat) bool {
			return s.Role == claim.Role && s.ID == claimed.From && (claim.Replaces != "" || s.source == cast)
		})].Member
		votes = votes || c.hasVote(displaced)
		c.unseat(displaced)
		c.noteLoss(displaced.Participant)
	}
	c.give(member, votes, c.authors[member.Participant])
}

func (c *commit) give(member policy.Member, votes, isAuthor bool) {
	c.putSeat(seat{Member: member, votes: votes, byAdmin: c.byAdmin(), forAuthor: c.byAdmin() && isAuthor})
}

// putSeat gives a member a seat at this step. Its seats at other steps come to be held on the same terms.
func (l *life) putSeat(next seat) {
	here := false
	for i := range l.ownSeats {
		if s := &l.ownSeats[i]; s.Member == next.Member {
			s.source, s.forAuthor, s.votes = next.source, next.forAuthor, s.votes || next.votes
			if s.stepID == l.stepID {
				here, s.byAdmin = true, s.byAdmin || next.byAdmin
			}
		}
	}
	if next.stepID = l.stepID; !here {
		l.ownSeats = append(l.ownSeats, next)
	}
}

func (l *life) unseat(member policy.Member) {
	l.ownSeats = slices.DeleteFunc(l.ownSeats, func(s seat) bool { return s.Member == member })
}

func (c *commit) checkSeats() {
	same := slices.EqualFunc(c.ownSeats, c.head.Rows, func(s seat, row policy.Seat) bool {
		return s.Participant == row.Holder && s.Role == row.Role && s.stepID == row.StepID && s.votes == row.DecisionRequired
	})
	c.require(same, RightPanel, "%s has the seats %+v, and its requests lead to %+v", c.head.ID, c.head.Rows, c.ownSeats)
}

func (c *commit) reassigned() {
	former := c.runner()
	if c.assign(c.request.Who.ID); former != c.runner() {
		c.addAuthor(c.runner())
		c.noteLoss(former)
	}
}
