package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// candidates holds the agents that may be cast in each role, oldest first.
// They are fetched before a move begins, so that the move itself cannot fail half-way.
type candidates map[policy.Role][]string

func (c *Change) candidatesFor(target Task) (candidates, error) {
	found := candidates{}
	for _, cast := range target.Step.Casts {
		if slices.ContainsFunc(target.slate(cast.Role), func(seat policy.Seat) bool { return !target.isCastAuthor(seat) }) {
			continue
		}
		agents, err := c.world.Candidates(cast.Role)
		if err != nil {
			return nil, err
		}
		found[cast.Role] = agents
	}
	return found, nil
}

func (t Task) casts(role policy.Role) bool {
	return slices.ContainsFunc(t.Step.Casts, func(cast workflow.Cast) bool { return cast.Role == role })
}

// isCastAuthor reports whether a seat was cast, and is held by an author. Nobody chose that holder, so each entry looks for another.
func (t Task) isCastAuthor(seat policy.Seat) bool {
	return seat.Provenance == policy.Auto && (t.IsAuthor(seat.Holder) || t.isRunner(seat.Holder))
}

// cast seats one agent in a role that has nobody. With nobody to seat, the task shows slate_empty.
func (c *Change) cast(cast workflow.Cast, agents []string) {
	// A seat that was cast would have no vote on a closed panel.
	if slices.Contains(c.Gating.ClosedRoles, cast.Role) {
		return
	}
	var chosen policy.Participant
	if !slices.ContainsFunc(c.slate(cast.Role), func(seat policy.Seat) bool { return !c.isCastAuthor(seat) }) {
		chosen = c.choose(cast, agents)
	}
	for _, seat := range c.slate(cast.Role) {
		if c.isCastAuthor(seat) && seat.Holder != chosen {
			c.dropRows(memberOf(seat))
			c.log(Event{Action: ParticipantRemoved, Who: seat.Holder, Role: seat.Role, SeatID: seat.ID, Reason: "self_review"})
		}
	}
	member := policy.Member{Participant: chosen, Role: cast.Role}
	switch {
	case chosen.ID == "":
	case c.hasVote(member):
		for i := range c.Rows {
			if row := &c.Rows[i]; memberOf(*row) == member {
				row.ForAuthor = true
			}
		}
	case c.hasRoomFor(chosen) == nil:
		if !c.isRunner(chosen) {
			// It is among the candidates, so it exists, even if an agent of its id was deleted once.
			c.setAbsence(chosen, Present)
		}
		c.addSeat(policy.Seat{Holder: chosen, Role: cast.Role, DecisionRequired: true, Provenance: policy.Auto, ForAuthor: c.IsAuthor(chosen)}, "")
	}
}

// choose prefers an agent that is new to the task, then any that is no author, and only by the step's consent its runner.
func (t Task) choose(cast workflow.Cast, agents []string) policy.Participant {
	var fallback policy.Participant
	for _, id := range agents {
		switch agent := policy.Agent(id); {
		case t.IsAuthor(agent):
		case len(t.rowsOf(agent)) == 0:
			return agent
		case fallback.ID == "":
			fallback = agent
		}
	}
	if runner := policy.Agent(t.Runner()); fallback.ID == "" && cast.AllowSelfReview && !t.LockedOut(runner) {
		return runner
	}
	return fallback
}
