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
	// These are set at a gate, but for a round of format 1. With HandoffVersion they say what was judged.
	Submission         int   `cbor:"7,keyasint,omitempty"`
	TitleVersion       int64 `cbor:"8,keyasint,omitempty"`
	DescriptionVersion int64 `cbor:"9,keyasint,omitempty"`
}

// PresentRound returns the open round's place, work and ballots, as a closed one has them.
func (t Task) PresentRound() *Round {
	round := &Round{Number: t.Round, StepID: t.StepID, Ballots: t.Ballots, HandoffVersion: t.HandoffVersion}
	if texts := t.Submission.Texts; t.Step.IsGate() {
		round.Submission = t.Submission.Number
		round.TitleVersion, round.DescriptionVersion, round.HandoffVersion = texts.TitleVersion, texts.DescriptionVersion, texts.HandoffVersion
	}
	return round
}

// JudgedBy reports whether a decider gave a verdict on the round's submission, counted or not.
func (r *Round) JudgedBy(decider policy.Participant) bool {
	return r.Submission > 0 && r.Ballots.Of(decider) != nil
}

// Texts names the texts of the round's submission.
func (r *Round) Texts() TextVersions {
	return TextVersions{r.TitleVersion, r.DescriptionVersion, r.HandoffVersion}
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
	closed := c.PresentRound()
	closed.Guards, closed.Ballots = c.Tallies(results), c.Ballots.Counted(results)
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
