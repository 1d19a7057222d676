package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// candidates holds the agents that may be cast in each role, oldest first.
// They are fetched before a move begins, so that the move itself cannot fail half-way.
type candidates map[policy.Role][]string

func (c *Change) candidatesOnArrival(step *workflow.Step) (candidates, error) {
	if step.WIPLimit > 0 {
		return nil, nil
	}
	return c.candidatesFor(step)
}

func (c *Change) candidatesFor(step *workflow.Step) (candidates, error) {
	found := candidates{}
	for _, cast := range step.Casts {
		if slices.ContainsFunc(c.slate(step, cast.Role), func(seat policy.Seat) bool { return !c.mustRecuse(seat, cast) }) {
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

// mustRecuse reports whether an agent that was cast in an earlier round has been the runner since. Nobody chose to let it judge its own work.
func (t Task) mustRecuse(seat policy.Seat, cast workflow.Cast) bool {
	return seat.Provenance == policy.Auto && !cast.AllowSelfReview && t.isAuthor(seat.Holder)
}

// cast seats one agent in a role that has nobody. With nobody to seat, the task shows slate_empty.
func (c *Change) cast(cast workflow.Cast, agents []string) {
	for _, seat := range c.slate(c.Step, cast.Role) {
		if c.mustRecuse(seat, cast) {
			c.dropRows(seat.Holder, seat.Role)
			c.log(Event{Action: ParticipantRemoved, Who: seat.Holder, Role: seat.Role, SeatID: seat.ID, Reason: "self_review"})
		}
	}
	if len(c.slate(c.Step, cast.Role)) > 0 {
		return
	}
	if agent := c.choose(cast, agents); agent.ID != "" && c.hasRoomFor(agent) == nil {
		c.addSeat(agent, cast.Role, true, policy.Auto)
	}
}

// choose prefers a fresh pair of eyes, then anyone who did not write the work, and only by consent its runner.
func (t Task) choose(cast workflow.Cast, agents []string) policy.Participant {
	var fallback policy.Participant
	for _, id := range agents {
		switch agent := policy.Agent(id); {
		case t.isAuthor(agent):
		case len(t.rowsOf(t.Step, agent)) == 0:
			return agent
		case fallback.ID == "":
			fallback = agent
		}
	}
	if runner := policy.Agent(t.Runner()); fallback.ID == "" && cast.AllowSelfReview && !t.isDeleted(runner) {
		return runner
	}
	return fallback
}
