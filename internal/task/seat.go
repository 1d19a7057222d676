package task

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// ClaimSeat seats a participant, who may take over another's seat, and settles the gate.
func (c *Change) ClaimSeat(newcomer policy.Participant, in api.SeatClaim) (api.Seated, error) {
	if err := c.requireStep("be seated on it"); err != nil {
		return api.Seated{}, err
	}
	required := in.Role.Decides()
	if in.DecisionRequired != nil {
		if *in.DecisionRequired && !required {
			return api.Seated{}, refusal.Invalid.Errorf("a %s cannot vote; leave out decision_required, or seat a reviewer or approver", in.Role)
		}
		required = *in.DecisionRequired
	}

	outcome, err := c.takeSeat(newcomer, in, required)
	if err != nil {
		return api.Seated{}, err
	}
	seated := api.Seated{Outcome: outcome, Seat: c.seatView(*c.seatOf(newcomer, in.Role))}
	// Confirming a seat does not ask its holder for a second turn.
	if last := c.lastRun(newcomer, in.Role); outcome != api.Unchanged || last == nil || last.Status == api.Cancelled {
		c.summon(newcomer, in.Role)
	}
	c.settle()
	return seated, nil
}

func (c *Change) takeSeat(newcomer policy.Participant, in api.SeatClaim, required bool) (api.SeatOutcome, error) {
	if c.seatOf(newcomer, in.Role) != nil {
		if err := c.hasRoomFor(newcomer); err != nil {
			return "", err
		}
		c.putRow(newcomer, in.Role, required || c.votingSeat(c.Step, newcomer, in.Role) != nil, policy.Manual)
		return api.Unchanged, nil
	}

	displaced, err := c.displaced(in)
	if err != nil {
		return "", err
	}
	if displaced == nil {
		if err := c.hasRoomFor(newcomer); err != nil {
			return "", err
		}
		c.addSeat(newcomer, in.Role, required, policy.Manual)
		return api.Inserted, nil
	}

	required = required || c.votingSeat(c.Step, displaced.Holder, in.Role) != nil
	c.unseat(displaced.Holder, in.Role, SeatClaimed)
	if err := c.hasRoomFor(newcomer); err != nil {
		return "", err
	}
	// The seat gets a new id, so that no verdict of its last holder can be taken for the newcomer's.
	seatID := c.putRow(newcomer, in.Role, required, policy.Manual)
	c.log(Event{Action: ParticipantClaimed, Who: newcomer, Role: in.Role, SeatID: seatID, From: displaced.Holder.ID, To: newcomer.ID})
	return api.Claimed, nil
}

// displaced returns the seat that a claim takes over: the one that it names, else a lone undecided cast seat.
func (t Task) displaced(in api.SeatClaim) (*policy.Seat, error) {
	if in.Replaces == "" {
		cast := slices.DeleteFunc(t.seats(), func(s policy.Seat) bool { return s.Role != in.Role || s.Provenance != policy.Auto })
		if len(cast) != 1 || t.Ballots.decided(cast[0].Holder) {
			return nil, nil
		}
		return &cast[0], nil
	}
	seat, err := t.seatNamed(in.Role, in.Replaces)
	switch {
	case err != nil:
		return nil, err
	case seat == nil:
		return nil, refusal.Invalid.Errorf("%.128q holds no %s seat on this task, so there is none to replace", in.Replaces, in.Role)
	case t.Ballots.decided(seat.Holder):
		return nil, refusal.Conflict.Errorf("%q has decided in this round, so its seat cannot be taken over; add a seat, or remove that one", seat.Holder.ID)
	}
	return seat, nil
}

// seatNamed finds a seat by its holder's id or its own.
func (t Task) seatNamed(role policy.Role, name string) (*policy.Seat, error) {
	named := slices.DeleteFunc(t.seats(), func(s policy.Seat) bool { return s.Role != role || s.Holder.ID != name && s.ID != name })
	switch len(named) {
	case 0:
		return nil, nil
	case 1:
		return &named[0], nil
	default:
		return nil, refusal.Invalid.Errorf("both an agent and a person named %q hold a %s seat; name the seat by its id, %q or %q", name, role, named[0].ID, named[1].ID)
	}
}

// RemoveSeat takes a role away from a participant, if it has it, and settles the gate.
func (c *Change) RemoveSeat(role policy.Role, name string) error {
	seat, err := c.seatNamed(role, name)
	if err != nil {
		return err
	}
	if seat == nil {
		// A template seat at a later step can be waived ahead of time.
		for _, holder := range []policy.Participant{policy.Agent(name), policy.Person(name)} {
			if c.mask(holder, role) {
				c.log(Event{Action: ParticipantRemoved, Who: holder, Role: role})
			}
		}
		return nil
	}
	c.log(Event{Action: ParticipantRemoved, Who: seat.Holder, Role: role, SeatID: seat.ID})
	c.unseat(seat.Holder, role, SeatRemoved)
	c.settle()
	return nil
}

func (c *Change) unseat(holder policy.Participant, role policy.Role, reason EndReason) {
	c.dropRows(holder, role)
	c.mask(holder, role)
	c.cancelRuns(holder, role, string(reason))
	c.noteLoss(holder, reason)
}

func (c *Change) dropRows(holder policy.Participant, role policy.Role) {
	c.Rows = slices.DeleteFunc(c.Rows, func(row policy.Seat) bool { return row.Holder == holder && row.Role == role })
}

// mask hides a participant's template seats in a role, and reports whether there were any.
func (c *Change) mask(holder policy.Participant, role policy.Role) bool {
	found := c.inTemplate(func(seat workflow.TemplateSeat) bool { return seat.Role == role && seat.Holder() == holder })
	if found {
		c.Masks = append(c.Masks, Mask{role, holder})
	}
	return found
}

func (c *Change) addSeat(holder policy.Participant, role policy.Role, required bool, provenance policy.Provenance) {
	seatID := c.putRow(holder, role, required, provenance)
	c.log(Event{Action: ParticipantAdded, Who: holder, Role: role, SeatID: seatID, Reason: string(provenance)})
}

// putRow sees that the holder has a row for the role at the current step, and returns its id.
func (c *Change) putRow(holder policy.Participant, role policy.Role, required bool, provenance policy.Provenance) string {
	c.welcome(holder)
	c.dirty = true
	id := ""
	for i := range c.Rows {
		if row := &c.Rows[i]; row.Holder == holder && row.Role == role {
			row.Provenance, row.DecisionRequired = provenance, row.DecisionRequired || required
			if row.StepID == c.StepID {
				id = row.ID
			}
		}
	}
	if id == "" {
		id = c.world.NewID()
		c.Rows = append(c.Rows, policy.Seat{ID: id, Role: role, Holder: holder, StepID: c.StepID, DecisionRequired: required, Provenance: provenance})
	}
	return id
}

// summon wakes someone who was seated in the middle of a round that wants their role.
func (c *Change) summon(holder policy.Participant, role policy.Role) {
	if c.Queued() || !c.owesVerdict(holder, role) && !c.wakes(role) {
		return
	}
	c.ensureSession(holder)
	if !c.OnHold && !c.hasDecidedAs(holder, role) {
		c.queueRun(holder, role, "seated")
	}
}

func (t Task) hasRoomFor(newcomer policy.Participant) error {
	holders := map[policy.Participant]bool{}
	for _, row := range t.rowsAt(t.Step) {
		holders[row.Holder] = true
	}
	switch {
	case !holders[newcomer] && len(holders) >= limits.MaxParticipants:
		return refusal.Invalid.Errorf("the task has reached the limit of %d participants; remove one first", limits.MaxParticipants)
	case len(t.Rows) >= limits.MaxSeatRows:
		return refusal.Invalid.Errorf("the task has reached the limit of %d seats across its steps; remove one first", limits.MaxSeatRows)
	}
	return nil
}

func (t Task) seatView(seat policy.Seat) api.Seat {
	return api.Seat{
		ID: seat.ID, Role: seat.Role, Party: api.PartyOf(seat.Holder), StepID: seat.StepID,
		DecisionRequired: seat.DecisionRequired, Provenance: seat.Provenance, SelfReview: t.isAuthor(seat.Holder),
	}
}
