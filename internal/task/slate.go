package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// SeatRows makes the task a source of seats for the evaluator.
func (t Task) SeatRows() ([]policy.Seat, error) { return t.rowsAt(t.Step), nil }

// rowsAt returns a step's template rows that the task has not masked, then the task's own rows.
func (t Task) rowsAt(step *workflow.Step) []policy.Seat {
	if len(step.Seats) == 0 {
		return t.Rows
	}
	rows := make([]policy.Seat, 0, len(step.Seats)+len(t.Rows))
	for _, seat := range step.Seats {
		if holder := seat.Holder(); !t.masked(seat) {
			rows = append(rows, policy.Seat{
				ID: templateSeatID(seat), Role: seat.Role, Holder: holder, StepID: step.ID,
				DecisionRequired: seat.DecisionRequired, Provenance: policy.Template,
			})
		}
	}
	return append(rows, t.Rows...)
}

// templateSeatID depends on the holder, not on a position in the file, so that a
// migration cannot hand one holder's verdict to another.
func templateSeatID(seat workflow.TemplateSeat) string {
	if seat.UserID != "" {
		return "template:" + string(seat.Role) + ":user:" + seat.UserID
	}
	return "template:" + string(seat.Role) + ":agent:" + seat.AgentID
}

func (t Task) masked(seat workflow.TemplateSeat) bool {
	return slices.Contains(t.Masks, Mask{seat.Role, seat.Holder()})
}

// seats returns one seat for each holder of each role.
func (t Task) seats() []policy.Seat { return policy.Seats(t.rowsAt(t.Step), t.StepID) }

// slate returns the seats that a role's guards count at a step.
func (t Task) slate(step *workflow.Step, role policy.Role) []policy.Seat {
	return policy.Slate(t.rowsAt(step), step.ID, role)
}

// rowsOf returns one participant's rows at a step, so that questions about it need not build whole slates.
func (t Task) rowsOf(step *workflow.Step, p policy.Participant) []policy.Seat {
	var own []policy.Seat
	for _, row := range t.rowsAt(step) {
		if row.Holder == p {
			own = append(own, row)
		}
	}
	return own
}

// seatOf returns a participant's seat in a role, or nil.
func (t Task) seatOf(p policy.Participant, role policy.Role) *policy.Seat {
	return find(policy.Seats(t.rowsOf(t.Step, p), t.StepID), func(seat *policy.Seat) bool { return seat.Role == role })
}

// votingSeat returns a participant's seat in a role's slate at a step, or nil.
func (t Task) votingSeat(step *workflow.Step, p policy.Participant, role policy.Role) *policy.Seat {
	if slate := policy.Slate(t.rowsOf(step, p), step.ID, role); len(slate) > 0 {
		return &slate[0]
	}
	return nil
}

// owesVerdict reports whether a guard of the current step counts the participant in this role.
func (t Task) owesVerdict(p policy.Participant, role policy.Role) bool {
	return t.Step.Heeds(role) && t.votingSeat(t.Step, p, role) != nil
}

// hasDecidedAs reports whether the role is one that votes, and the participant has voted in this round.
func (t Task) hasDecidedAs(p policy.Participant, role policy.Role) bool {
	return role.Decides() && t.Ballots.decided(p)
}

// decidingSeat returns the seat that a participant's verdict is filed under, or nil. One who holds
// both roles votes as an approver, unless that would leave a reviewers' gate waiting for ever.
func (t Task) decidingSeat(step *workflow.Step, p policy.Participant) *policy.Seat {
	reviewer, approver := t.votingSeat(step, p, policy.Reviewer), t.votingSeat(step, p, policy.Approver)
	if approver == nil || reviewer != nil && step.Heeds(policy.Reviewer) && !step.Heeds(policy.Approver) {
		return reviewer
	}
	return approver
}

// Roles returns every role that a participant has on the task.
func (t Task) Roles(p policy.Participant) []policy.Role {
	roles := []policy.Role{}
	if t.isRunner(p) {
		roles = append(roles, policy.Runner)
	}
	for _, seat := range policy.Seats(t.rowsOf(t.Step, p), t.StepID) {
		roles = append(roles, seat.Role)
	}
	return roles
}

// RoleNow returns the role in which the current step has most use for a participant, or "".
func (t Task) RoleNow(p policy.Participant) policy.Role {
	if seat := t.decidingSeat(t.Step, p); seat != nil && t.Step.Heeds(seat.Role) {
		return seat.Role
	}
	if roles := t.Roles(p); len(roles) > 0 {
		return roles[0]
	}
	return ""
}
