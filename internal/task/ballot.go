package task

import (
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Ballot is a decider's standing verdict in a round, with whether it counts.
type Ballot struct {
	Verdict policy.Verdict `cbor:"1,keyasint"`
	// Version is the journal entry that has its text.
	Version int64 `cbor:"2,keyasint"`
	// Late means that it came after its round had ended or its seat had gone.
	Late bool `cbor:"3,keyasint,omitempty"`
	// LateRejection is a later change of mind, which came too late to count but not to be read.
	LateRejection int64 `cbor:"4,keyasint,omitempty"`
	// Void means that no guard heard it when it came, or that it was set aside since. It never counts again.
	Void bool `cbor:"5,keyasint,omitempty"`
}

// Stands reports whether the guards are given the ballot.
func (b *Ballot) Stands() bool { return !b.Late && !b.Void }

// Ballots holds one ballot for each decider, in the order of commit.
type Ballots []Ballot

// Supersession records that the verdict in a journal entry no longer stands.
type Supersession struct {
	Round   int     `cbor:"1,keyasint"`
	Version int64   `cbor:"2,keyasint"`
	At      Instant `cbor:"3,keyasint"`
}

// Verdicts implements policy.VerdictSource.
func (b Ballots) Verdicts() ([]policy.Verdict, error) {
	verdicts := make([]policy.Verdict, 0, len(b))
	for i := range b {
		if b[i].Stands() {
			verdicts = append(verdicts, b[i].Verdict)
		}
	}
	return verdicts, nil
}

// Of returns a decider's ballot, or nil.
func (b Ballots) Of(p policy.Participant) *Ballot {
	return find(b, func(ballot *Ballot) bool { return ballot.Verdict.Decider == p })
}

// Standing returns a decider's ballot if it stands, or nil.
func (b Ballots) Standing(p policy.Participant) *Ballot {
	if ballot := b.Of(p); ballot != nil && ballot.Stands() {
		return ballot
	}
	return nil
}

// setAside voids a decider's verdict, unless it is a rejection, and reports whether it did.
func (b Ballots) setAside(p policy.Participant) bool {
	ballot := b.Standing(p)
	if ballot == nil || ballot.Verdict.Stance == policy.Reject {
		return false
	}
	ballot.Void = true
	return true
}

// Counted returns the ballots, with those that none of the results hears made void.
func (b Ballots) Counted(results []policy.Result) Ballots {
	supporting := make(map[string]bool, len(b))
	for i := range results {
		for _, verdict := range results[i].AllSupport() {
			supporting[verdict.ID] = true
		}
	}
	counted := slices.Clone(b)
	for i := range counted {
		if ballot := &counted[i]; ballot.Stands() && !supporting[ballot.Verdict.ID] {
			ballot.Void = !heard(results, &ballot.Verdict)
		}
	}
	return counted
}

func heard(results []policy.Result, verdict *policy.Verdict) bool {
	return find(results, func(result *policy.Result) bool { return result.Hears(verdict) }) != nil
}

// file adds a ballot, and returns the version of the one that no longer stands, or 0.
// A late verdict never displaces one that came in time: what is listed is what decided the round.
func (b *Ballots) file(ballot Ballot) (superseded int64, err error) {
	at := slices.IndexFunc(*b, func(prior Ballot) bool { return prior.Verdict.Decider == ballot.Verdict.Decider })
	switch {
	case at < 0 && len(*b) >= limits.MaxDeciders:
		return 0, refusal.Invalid.Errorf("the task has reached the limit of %d deciders at this step", limits.MaxDeciders)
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

// CountedBallots returns the present round's ballots, with those that do not count made void.
func (t Task) CountedBallots() Ballots { return t.Ballots.Counted(t.evaluate(t.UpdatedAt)) }
