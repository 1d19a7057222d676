package task

import (
	"cmp"
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// seatGivenTo returns the seat that the actor gives by name. An admin who seats an author thereby lets that author approve.
func (c *Change) seatGivenTo(member policy.Member, required bool) policy.Seat {
	return policy.Seat{
		Holder: member.Participant, Role: member.Role, DecisionRequired: required, Provenance: policy.Manual,
		ByAdmin: c.actor.Admin, ForAuthor: c.actor.Admin && c.IsAuthor(member.Participant),
	}
}

func (c *Change) addSeat(seat policy.Seat, reason string) {
	c.log(Event{Action: ParticipantAdded, Who: seat.Holder, Role: seat.Role, SeatID: c.putRow(seat), Reason: cmp.Or(reason, string(seat.Provenance))})
}

// putRow sees that the seat's holder has a row for its role at the current step, and returns the row's id.
func (c *Change) putRow(seat policy.Seat) string {
	c.noteGain(seat.Holder)
	for i := range c.Rows {
		if row := &c.Rows[i]; memberOf(*row) == memberOf(seat) {
			row.Provenance, row.ForAuthor = seat.Provenance, seat.ForAuthor
			row.DecisionRequired = row.DecisionRequired || seat.DecisionRequired
			if row.StepID == c.StepID {
				seat.ID, row.ByAdmin = row.ID, row.ByAdmin || seat.ByAdmin
			}
		}
	}
	if seat.ID == "" {
		seat.ID, seat.StepID = c.world.NewID(), c.StepID
		c.Rows = append(c.Rows, seat)
	}
	return seat.ID
}

func (c *Change) unseat(member policy.Member, successor policy.Participant, reason EndReason) {
	c.dropRows(member)
	c.mask(member, successor)
	c.cancelRun(member, string(reason))
	c.noteLoss(member.Participant, reason)
}

func (h *Head) dropRows(member policy.Member) {
	h.Rows = slices.DeleteFunc(h.Rows, func(row policy.Seat) bool { return memberOf(row) == member })
}

// mask hides a member's template seats, those that it took over too, and reports whether there were any.
func (c *Change) mask(member policy.Member, successor policy.Participant) bool {
	found := c.inTemplate(func(seat policy.Member) bool { return seat == member })
	for i := range c.Masks {
		if mask := &c.Masks[i]; mask.Role == member.Role && mask.Successor == member.Participant {
			mask.Successor = successor
		}
	}
	if c.inTemplate(func(seat policy.Member) bool { return seat == member }) {
		c.Masks = append(c.Masks, Mask{member.Role, member.Participant, successor})
	}
	return found
}

func (t Task) hasRoomFor(newcomer policy.Participant) error {
	holders := map[policy.Participant]bool{}
	for _, row := range t.rows() {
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

// checkSeatHasUse refuses a deciding seat where requirements say who decides, and no step would ask its holder.
// An author's seat has a use of its own: it lets them approve through a group.
func (t Task) checkSeatHasUse(seat policy.Seat) error {
	steps := t.Workflow.Steps
	usesRole := func(step workflow.Step) bool {
		return slices.Contains(t.Workflow.Gating(step.ID).Everyone.Roles, seat.Role) || t.at(step.ID).wakes(seat.Role)
	}
	hasGate := slices.ContainsFunc(steps, func(step workflow.Step) bool { return step.Gate != nil })
	if !seat.DecisionRequired || seat.ForAuthor || !hasGate || slices.ContainsFunc(steps, usesRole) ||
		t.inTemplate(func(named policy.Member) bool { return named.Participant == seat.Holder }) {
		return nil
	}
	return refusal.Invalid.Errorf("no gate of workflow %q asks a task's own %ss, so it would pass without %q; leave them out, or add the requirement {role: %s}", t.WorkflowID, seat.Role, seat.Holder.ID, seat.Role)
}
