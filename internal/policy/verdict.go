package policy

// The words that a verdict is recognized by. Any other word is kept, and takes no side.
const (
	Approved         = "approved"
	Rejected         = "rejected"
	ChangesRequested = "changes_requested"
)

// Stance is what a verdict's word means to a threshold.
type Stance uint8

// The stances. Their numbers are stored.
const (
	Neutral Stance = iota
	Approve
	Reject
)

// StanceOf reads a verdict's word.
func StanceOf(word string) Stance {
	switch word {
	case Approved:
		return Approve
	case Rejected, ChangesRequested:
		return Reject
	default:
		return Neutral
	}
}

// Verdict is a decision without its text.
type Verdict struct {
	ID      string      `cbor:"1,keyasint"`
	SeatID  string      `cbor:"2,keyasint"`
	Decider Participant `cbor:"3,keyasint"`
	Role    Role        `cbor:"4,keyasint"`
	Stance  Stance      `cbor:"5,keyasint,omitempty"`
}

// lastBySeat returns the last verdict of each seat of the slate, or nil. A verdict finds its seat
// by id or else by its decider, since a new row can change a seat's id after its holder has voted.
func lastBySeat(slate []Seat, verdicts []Verdict) []*Verdict {
	last := make([]*Verdict, len(slate))
	if len(verdicts) == 0 {
		return last
	}
	byID := make(map[string]int, len(slate))
	for i := range slate {
		byID[slate[i].ID] = i
	}
	for i := range verdicts {
		verdict := &verdicts[i]
		seat, found := byID[verdict.SeatID]
		if !found {
			seat, found = seatOf(slate, verdict.Decider)
		}
		if found && slate[seat].Role == verdict.Role {
			last[seat] = verdict
		}
	}
	return last
}

func seatOf(slate []Seat, holder Participant) (int, bool) {
	for i := range slate {
		if slate[i].Holder == holder {
			return i, true
		}
	}
	return 0, false
}

// mayVeto reports whether a role's veto guard hears this verdict. A person speaks for the whole step.
func (v *Verdict) mayVeto(role Role) bool { return v.Decider.Person || v.Role == role }

// vetoes returns the rejections that their deciders have not gone back on. They need no seat.
func vetoes(role Role, verdicts []Verdict) []string {
	var ids []string
	for i := range verdicts {
		if v := &verdicts[i]; v.Stance == Reject && v.mayVeto(role) && !decidedAgain(v, role, verdicts[i+1:]) {
			ids = append(ids, v.ID)
		}
	}
	return ids
}

func decidedAgain(verdict *Verdict, role Role, later []Verdict) bool {
	for i := range later {
		if later[i].Decider == verdict.Decider && later[i].mayVeto(role) {
			return true
		}
	}
	return false
}
