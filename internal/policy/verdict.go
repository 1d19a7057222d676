package policy

import "time"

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

// Verdict is what one decider said in one round, without its text.
type Verdict struct {
	ID      string      `cbor:"1,keyasint"`
	SeatID  string      `cbor:"2,keyasint"`
	Decider Participant `cbor:"3,keyasint"`
	Role    Role        `cbor:"4,keyasint"`
	Stance  Stance      `cbor:"5,keyasint,omitempty"`
	// Groups are those of the gate's groups that the decider was in when voting, and is in still.
	Groups []string `cbor:"6,keyasint,omitempty"`
	// RoundAge is how long the round had been open when the verdict came.
	RoundAge time.Duration `cbor:"7,keyasint,omitempty"`
}
