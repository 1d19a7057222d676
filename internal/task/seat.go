package task

import (
	"cmp"
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Seat seats a participant, who may take over another's seat.
type Seat struct {
	policy.Member
	// DecisionRequired is true if it is nil, for a role that decides.
	DecisionRequired *bool
	// Replaces names an occupant of the role, or its seat.
	Replaces, Reason string
}

func (s Seat) apply(c *Change) error {
	if err := s.check(c); err != nil {
		return err
	}
	displaced, err := s.displaced(c.Task)
	if err != nil {
		return err
	}
	required := *cmp.Or(s.DecisionRequired, new(s.Role.Decides()))
	held, couldApprove := c.SeatOf(s.Member) != nil, c.hasVote(s.Member) && !c.Barred(s.Member)
	if displaced == nil && !held {
		if err := c.checkSeatHasUse(c.seatGivenTo(s.Member, required)); err != nil {
			return err
		}
	}
	if displaced != nil {
		required = required || c.hasVote(memberOf(*displaced))
		c.unseat(memberOf(*displaced), s.Participant, SeatClaimed)
	}
	if err := c.hasRoomFor(s.Participant); err != nil {
		return err
	}

	switch seat := c.seatGivenTo(s.Member, required || c.hasVote(s.Member)); {
	case displaced != nil:
		// The seat gets a new id, so that no verdict of its last holder can be taken for the newcomer's.
		c.log(Event{Action: ParticipantClaimed, Who: s.Participant, Role: s.Role, SeatID: c.putRow(seat), From: displaced.Holder.ID, To: s.ID, Reason: s.Reason})
	case held && (couldApprove || !seat.DecisionRequired):
		c.putRow(seat)
		// Confirming a seat does not ask its holder for a second turn.
		if last := c.Runs.Last(s.Member); last != nil && last.Status != Cancelled {
			return nil
		}
	default:
		c.addSeat(seat, s.Reason)
	}
	c.applyRoster()
	c.wakeNewcomer(s.Member, "seated")
	return nil
}

func (s Seat) check(c *Change) error {
	if err := cmp.Or(c.actor.MaySeat(s.Role), limits.CheckText("reason", s.Reason)); err != nil {
		return err
	}
	if err := cmp.Or(c.requireKnown(s.Participant), c.requireStep("be seated on it")); err != nil {
		return err
	}
	if s.DecisionRequired != nil && *s.DecisionRequired && !s.Role.Decides() {
		return refusal.Invalid.Errorf("a %s cannot vote; leave out decision_required, or seat a reviewer or approver", s.Role)
	}
	return nil
}

// displaced returns the seat that a claim takes over: the one that it names, else a lone undecided cast seat.
func (s Seat) displaced(t Task) (*policy.Seat, error) {
	held := t.SeatOf(s.Member) != nil
	if s.Replaces == "" {
		cast := slices.DeleteFunc(t.Seats(), func(seat policy.Seat) bool { return seat.Role != s.Role || seat.Provenance != policy.Auto })
		if held || len(cast) != 1 || !t.MayReplace(cast[0]) {
			return nil, nil
		}
		return &cast[0], nil
	}
	seat, err := t.seatNamed(s.Role, s.Replaces)
	switch {
	case err != nil:
		return nil, err
	case seat == nil:
		return nil, refusal.Invalid.Errorf("%.128q holds no %s seat on this task, so there is none to replace", s.Replaces, s.Role)
	case seat.Holder == s.Participant, t.hasVote(s.Member) || held && !seat.DecisionRequired:
		return nil, refusal.Conflict.Errorf("%q is a %s already, so it cannot take over a second seat; to take the seat from %q, remove it", s.ID, s.Role, seat.Holder.ID)
	case !t.MayReplace(*seat):
		return nil, refusal.Conflict.Errorf("%q has given a verdict here, so its seat cannot be taken over; add a seat, or remove that one", seat.Holder.ID)
	}
	return seat, nil
}

// MayReplace reports whether a seat can be taken over: its holder has yet to decide, or has approved to no effect, or can no longer take part.
func (t Task) MayReplace(seat policy.Seat) bool {
	ballot := t.Ballots.Of(seat.Holder)
	undecided := ballot == nil || ballot.Late || ballot.Void && ballot.Verdict.Stance == policy.Approve
	return undecided || t.LockedOut(seat.Holder) || t.Barred(memberOf(seat))
}

// seatNamed finds a seat by its holder's id or its own.
func (t Task) seatNamed(role policy.Role, name string) (*policy.Seat, error) {
	named := slices.DeleteFunc(t.Seats(), func(s policy.Seat) bool { return s.Role != role || s.Holder.ID != name && s.ID != name })
	switch len(named) {
	case 0:
		return nil, nil
	case 1:
		return &named[0], nil
	default:
		return nil, refusal.Invalid.Errorf("both an agent and a person named %q hold a %s seat; name the seat by its id, %q or %q", name, role, named[0].ID, named[1].ID)
	}
}

// Unseat takes a role away from a participant, who is named by their own id or their seat's.
type Unseat struct {
	Role         policy.Role
	Name, Reason string
}

func (u Unseat) apply(c *Change) error {
	if err := cmp.Or(c.actor.MaySeat(u.Role), limits.CheckText("reason", u.Reason)); err != nil {
		return err
	}
	seat, err := c.seatNamed(u.Role, u.Name)
	if err != nil {
		return err
	}
	if seat != nil {
		c.log(Event{Action: ParticipantRemoved, Who: seat.Holder, Role: u.Role, SeatID: seat.ID, Reason: u.Reason})
		c.unseat(memberOf(*seat), policy.Participant{}, SeatRemoved)
		return nil
	}
	// A template seat at a later step can be waived ahead of time.
	for _, holder := range []policy.Participant{policy.Agent(u.Name), policy.Person(u.Name)} {
		if c.mask(policy.Member{Participant: holder, Role: u.Role}, policy.Participant{}) {
			c.log(Event{Action: ParticipantRemoved, Who: holder, Role: u.Role, Reason: u.Reason})
			return nil
		}
	}
	// Removing a seat that has gone succeeds, so that a request can be repeated. A slip of spelling must not look like that.
	for _, seat := range c.Seats() {
		if seat.Role == u.Role && limits.Fold(seat.Holder.ID) == limits.Fold(u.Name) {
			return refusal.NotFound.Errorf("%.128q holds no %s seat on this task; did you mean %q?", u.Name, u.Role, seat.Holder.ID)
		}
	}
	return nil
}
