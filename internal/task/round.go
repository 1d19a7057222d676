package task

import (
	"slices"

	"quorate/internal/policy"
)

// Round is what is kept of a round that has ended, for late verdicts, late heartbeats and feedback.
type Round struct {
	// Version counts its writes as an item, so that a late verdict is never filed on a copy that lacks an earlier one.
	Version        int64   `cbor:"-"`
	Number         int     `cbor:"1,keyasint"`
	StepID         string  `cbor:"2,keyasint"`
	Guards         []Tally `cbor:"3,keyasint,omitempty"`
	Ballots        Ballots `cbor:"4,keyasint,omitempty"`
	Runs           Runs    `cbor:"5,keyasint,omitempty"`
	HandoffVersion int64   `cbor:"6,keyasint,omitempty"`
}

// Tally is a guard's result in brief.
type Tally struct {
	TargetStepID string           `cbor:"1,keyasint"`
	Role         policy.Role      `cbor:"2,keyasint"`
	Threshold    policy.Threshold `cbor:"3,keyasint"`
	Required     int              `cbor:"4,keyasint"`
	Received     int              `cbor:"5,keyasint"`
	Satisfied    bool             `cbor:"6,keyasint,omitempty"`
	Reason       policy.Reason    `cbor:"7,keyasint,omitempty"`
	Error        string           `cbor:"8,keyasint,omitempty"`
}

// Rejections returns the journal versions of the round's rejections, late ones too, oldest first.
func (r *Round) Rejections() []int64 {
	var versions []int64
	for _, ballot := range r.Ballots {
		if ballot.Verdict.Stance == policy.Reject {
			versions = append(versions, ballot.Version)
		}
		if ballot.LateRejection != 0 {
			versions = append(versions, ballot.LateRejection)
		}
	}
	slices.Sort(versions)
	return versions
}

// closeRound ends the round's runs, and files it away.
func (c *Change) closeRound() {
	results := c.evaluate(c.now)
	closed := &Round{Number: c.Round, StepID: c.StepID, Guards: c.Tallies(results), Ballots: c.Ballots.Counted(results), HandoffVersion: c.Submission.Texts.HandoffVersion}
	if !c.Step.IsGate() {
		closed.HandoffVersion = c.HandoffVersion
	}
	for i := range c.Runs {
		run := &c.Runs[i]
		wasHeld := run.Status == Held
		// One who has voted has done what was asked, and its worker should not be told to abort.
		if run.Role.Decides() && c.Ballots.Standing(run.Holder) != nil {
			c.endRun(run, Finished, "")
		} else {
			c.endRun(run, Cancelled, "step_left")
		}
		if wasHeld {
			c.restSession(run.Holder)
		}
		if run.Attempt > 0 {
			closed.Runs = append(closed.Runs, *run)
		}
	}
	c.fileRound(closed)
	c.Ballots, c.Runs = nil, nil
}

// versionedRounds bounds RoundVersions. Few tasks have more rounds.
const versionedRounds = 16

// fileRound has the commit write the record of a round that has ended, or that a late verdict has changed.
func (c *Change) fileRound(round *Round) {
	if c.ClosedRounds = append(c.ClosedRounds, round); round.Number <= versionedRounds {
		c.RoundVersions = append(c.RoundVersions, make([]int64, max(round.Number-len(c.RoundVersions), 0))...)
		c.RoundVersions[round.Number-1] = c.Version
	}
}

// RoundVersion returns the version that last wrote a closed round's record, or 0 if the head does not say.
func (h *Head) RoundVersion(number int) int64 {
	if number < 1 || number > len(h.RoundVersions) {
		return 0
	}
	return h.RoundVersions[number-1]
}
