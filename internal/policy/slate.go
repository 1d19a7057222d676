package policy

import "slices"

// Provenance says how a seat came about.
type Provenance string

// A seat is given by someone, cast on entry to a step, or written in the workflow.
const (
	Manual   Provenance = "manual"
	Auto     Provenance = "auto"
	Template Provenance = "template"
)

// Seat is one row of participation. A participant has a row for each step at which it was seated.
type Seat struct {
	ID               string      `cbor:"1,keyasint"`
	Role             Role        `cbor:"2,keyasint"`
	Holder           Participant `cbor:"3,keyasint"`
	StepID           string      `cbor:"4,keyasint"`
	DecisionRequired bool        `cbor:"5,keyasint,omitempty"`
	Provenance       Provenance  `cbor:"6,keyasint"`
	// ByAdmin means that an admin gave the seat by name.
	ByAdmin bool `cbor:"7,keyasint,omitempty"`
	// ForAuthor means that the seat was knowingly given to an author.
	ForAuthor bool `cbor:"8,keyasint,omitempty"`
	// Named marks the seat of one whom a requirement names. No role's slate has it.
	Named bool `cbor:"-"`
}

// Slate returns the seats whose verdicts a role's guards count at a step.
func Slate(rows []Seat, stepID string, role Role) []Seat {
	return canonical(rows, stepID, func(row *Seat) bool { return row.Role == role && row.DecisionRequired && !row.Named })
}

// Seats returns one seat for each holder of each role, as seen from a step.
func Seats(rows []Seat, stepID string) []Seat {
	return canonical(rows, stepID, func(*Seat) bool { return true })
}

// canonical keeps one of the wanted rows for each role and holder, in order of first appearance.
// A task's own rows count at every step; a template's only at its own.
func canonical(rows []Seat, stepID string, wanted func(*Seat) bool) []Seat {
	seats := make([]Seat, 0, len(rows))
	seen := make(map[string]bool, len(rows))
	for i := range rows {
		row := &rows[i]
		if !wanted(row) || row.Provenance == Template && row.StepID != stepID {
			continue
		}
		at := -1
		// Rows with no holder stay apart: merging them would lower the bar.
		if row.Holder.ID != "" && seen[row.Holder.ID] {
			at = slices.IndexFunc(seats, func(seat Seat) bool { return seat.Holder == row.Holder && seat.Role == row.Role })
		}
		if at < 0 {
			seen[row.Holder.ID] = true
			seats = append(seats, *row)
		} else if row.outranks(&seats[at], stepID) {
			seats[at] = *row
		}
	}
	return seats
}

// outranks prefers a task's own row to a template's, then a row at this step, then the lowest id.
func (s *Seat) outranks(other *Seat, stepID string) bool {
	if own := s.Provenance != Template; own != (other.Provenance != Template) {
		return own
	}
	if here := s.StepID == stepID; here != (other.StepID == stepID) {
		return here
	}
	return s.ID < other.ID
}
