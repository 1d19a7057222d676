package task

import (
	"slices"

	"quorate/internal/policy"
)

// Mask hides a template seat from one task.
type Mask struct {
	Role   policy.Role        `cbor:"1,keyasint"`
	Holder policy.Participant `cbor:"2,keyasint"`
	// Successor took the seat over, and is asked wherever a requirement names the holder.
	Successor policy.Participant `cbor:"3,keyasint,omitzero"`
}

func memberOf(seat policy.Seat) policy.Member {
	return policy.Member{Participant: seat.Holder, Role: seat.Role}
}

func (h *Head) maskOf(member policy.Member) *Mask {
	return find(h.Masks, func(m *Mask) bool { return m.Role == member.Role && m.Holder == member.Participant })
}

// Holder implements policy.Participants.
func (t Task) Holder(named policy.Member) (policy.Member, bool) {
	if mask := t.maskOf(named); mask != nil {
		return policy.Member{Participant: mask.Successor, Role: named.Role}, mask.Successor.ID != ""
	}
	return named, true
}

// SeatRows implements policy.SeatSource.
func (t Task) SeatRows() ([]policy.Seat, error) {
	// A slate has no seat that a requirement names.
	return t.withOwnRows(t.listedRows(anyone), t.Rows), nil
}

// rows returns the step's template rows that the task has not masked, then the task's own rows.
func (t Task) rows() []policy.Seat { return t.withOwnRows(t.templateRows(anyone), t.Rows) }

func anyone(policy.Participant) bool { return true }

// withOwnRows takes the vote from those whom a closed panel leaves out.
func (t Task) withOwnRows(template, own []policy.Seat) []policy.Seat {
	if len(template)+len(t.Gating.ClosedRoles) == 0 {
		return own
	}
	rows := slices.Concat(template, own)
	for i := range own {
		row := &rows[len(template)+i]
		if !row.DecisionRequired || !slices.Contains(t.Gating.ClosedRoles, row.Role) {
			continue
		}
		row.DecisionRequired = find(rows, func(other *policy.Seat) bool {
			onPanel := other.Provenance == policy.Template && !other.Named || other.ByAdmin && other.StepID == t.Step.ID
			return onPanel && other.DecisionRequired && memberOf(*other) == memberOf(*row)
		}) != nil
	}
	return rows
}

func (t Task) listedRows(wanted func(policy.Participant) bool) (rows []policy.Seat) {
	for _, seat := range t.Step.Seats {
		if member := (policy.Member{Participant: seat.Holder(), Role: seat.Role}); wanted(member.Participant) && t.maskOf(member) == nil {
			rows = append(rows, t.templateRow(member, seat.DecisionRequired))
		}
	}
	return rows
}

// templateRows returns the seats that the step lists, and one for each agent and person that its requirements name.
func (t Task) templateRows(wanted func(policy.Participant) bool) []policy.Seat {
	rows := t.listedRows(wanted)
	for named := range t.named().Named() {
		if holder, seated := t.Holder(named); seated && wanted(holder.Participant) {
			rows = append(rows, t.templateRow(holder, true))
			rows[len(rows)-1].Named = true
		}
	}
	return rows
}

// templateRow has an id that depends on its holder, not on a position in the file, so that it outlasts a migration.
func (t Task) templateRow(member policy.Member, required bool) policy.Seat {
	kind := ":agent:"
	if member.Person {
		kind = ":user:"
	}
	return policy.Seat{
		ID: "template:" + string(member.Role) + kind + member.ID, Role: member.Role, Holder: member.Participant,
		StepID: t.Step.ID, DecisionRequired: required, Provenance: policy.Template,
	}
}

// Seats returns one seat for each holder of each role.
func (t Task) Seats() []policy.Seat { return policy.Seats(t.rows(), t.Step.ID) }

// slate returns the seats that a role's guards count.
func (t Task) slate(role policy.Role) []policy.Seat { return policy.Slate(t.rows(), t.Step.ID, role) }

// rowsOf returns one participant's rows, so that questions about it need not build whole slates.
func (t Task) rowsOf(p policy.Participant) []policy.Seat {
	var own []policy.Seat
	for i := range t.Rows {
		if t.Rows[i].Holder == p {
			own = append(own, t.Rows[i])
		}
	}
	return t.withOwnRows(t.templateRows(func(holder policy.Participant) bool { return holder == p }), own)
}

// SeatOf returns a member's seat, or nil.
func (t Task) SeatOf(member policy.Member) *policy.Seat {
	return find(policy.Seats(t.rowsOf(member.Participant), t.Step.ID), func(seat *policy.Seat) bool { return seat.Role == member.Role })
}

// votingSeats returns a participant's seats that have a vote.
func (t Task) votingSeats(p policy.Participant) []policy.Seat {
	return policy.Seats(slices.DeleteFunc(t.rowsOf(p), func(row policy.Seat) bool { return !row.DecisionRequired }), t.Step.ID)
}

func (t Task) hasVote(member policy.Member) bool {
	return slices.ContainsFunc(t.votingSeats(member.Participant), func(seat policy.Seat) bool { return seat.Role == member.Role })
}

// asks reports whether a requirement of the step counts a member's seat.
func (t Task) asks(member policy.Member) bool {
	counted := slices.Contains(t.Gating.Everyone.Roles, member.Role)
	return slices.ContainsFunc(t.rowsOf(member.Participant), func(row policy.Seat) bool {
		return row.Role == member.Role && row.DecisionRequired && (counted || row.Named)
	})
}

// decidingSeat returns the seat that a participant's verdict is filed under, or nil. Every guard of a role that it holds hears the verdict.
// One who holds both roles is filed as an approver, unless the step asks it only as a reviewer.
func (t Task) decidingSeat(p policy.Participant) (chosen *policy.Seat) {
	seats := t.votingSeats(p)
	if len(seats) == 1 {
		return &seats[0]
	}
	best := -1
	for i, seat := range seats {
		rank := 0
		if seat.Role == policy.Approver {
			rank++
		}
		if t.asks(memberOf(seat)) {
			rank += 2
		}
		if rank > best {
			best, chosen = rank, &seats[i]
		}
	}
	return chosen
}

// Roles returns every role that a participant has on the task.
func (t Task) Roles(p policy.Participant) []policy.Role {
	roles := []policy.Role{}
	if t.isRunner(p) {
		roles = append(roles, policy.Runner)
	}
	for _, seat := range policy.Seats(t.rowsOf(p), t.Step.ID) {
		roles = append(roles, seat.Role)
	}
	return roles
}

// RoleNow returns the role in which the current step has most use for a participant, or "".
func (t Task) RoleNow(p policy.Participant) policy.Role {
	if seat := t.decidingSeat(p); seat != nil && t.asks(memberOf(*seat)) {
		return seat.Role
	}
	if roles := t.Roles(p); len(roles) > 0 {
		return roles[0]
	}
	if t.wakesByName(p) {
		return policy.Collaborator
	}
	return ""
}
