package task

import (
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Ballot is a decider's standing verdict in a round.
type Ballot struct {
	Verdict policy.Verdict `cbor:"1,keyasint"`
	// Version is the journal entry that has its text.
	Version int64 `cbor:"2,keyasint"`
	// Late ballots are listed, and not counted.
	Late bool `cbor:"3,keyasint,omitempty"`
	// LateRejection is a later change of mind, which came too late to count but not to be read.
	LateRejection int64 `cbor:"4,keyasint,omitempty"`
}

// Ballots holds one ballot for each decider, in the order of commit.
type Ballots []Ballot

// Supersession records that the verdict in a journal entry no longer stands.
type Supersession struct {
	Round   int     `cbor:"1,keyasint"`
	Version int64   `cbor:"2,keyasint"`
	At      Instant `cbor:"3,keyasint"`
}

// Verdicts makes the ballots a source of verdicts for the evaluator.
func (b Ballots) Verdicts() ([]policy.Verdict, error) {
	verdicts := make([]policy.Verdict, 0, len(b))
	for i := range b {
		if !b[i].Late {
			verdicts = append(verdicts, b[i].Verdict)
		}
	}
	return verdicts, nil
}

func (b Ballots) has(verdictID string) bool {
	return find(b, func(ballot *Ballot) bool { return ballot.Verdict.ID == verdictID }) != nil
}

func (b Ballots) decided(p policy.Participant) bool {
	return find(b, func(ballot *Ballot) bool { return ballot.Verdict.Decider == p && !ballot.Late }) != nil
}

// file adds a ballot, and returns the version of the one that no longer stands, or 0.
// A late verdict never displaces one that was counted: what is listed is what decided the round.
func (b *Ballots) file(ballot Ballot) (superseded int64, err error) {
	at := slices.IndexFunc(*b, func(prior Ballot) bool { return prior.Verdict.Decider == ballot.Verdict.Decider })
	switch {
	case at < 0 && len(*b) >= limits.MaxDeciders:
		return 0, refusal.Invalid.Errorf("this round has reached the limit of %d deciders", limits.MaxDeciders)
	case at < 0:
	case ballot.Late && !(*b)[at].Late:
		if ballot.Verdict.Stance == policy.Reject {
			(*b)[at].LateRejection = ballot.Version
		}
		return ballot.Version, nil
	default:
		superseded = (*b)[at].Version
		*b = slices.Delete(*b, at, at+1)
	}
	*b = append(*b, ballot)
	return superseded, nil
}
