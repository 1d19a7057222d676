package task

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// Round is what is kept of a round that has ended, for late verdicts, late heartbeats and feedback.
type Round struct {
	// Version counts writes, so that a late verdict is never filed on a copy that lacks an earlier one.
	Version   int64        `cbor:"-"`
	Number    int          `cbor:"1,keyasint"`
	StepID    string       `cbor:"2,keyasint"`
	Guards    []finalGuard `cbor:"3,keyasint,omitempty"`
	Ballots   Ballots      `cbor:"4,keyasint,omitempty"`
	Runs      []Run        `cbor:"5,keyasint,omitempty"`
	HandoffAt int64        `cbor:"6,keyasint,omitempty"`
}

// finalGuard is the stored form of an api.Guard.
type finalGuard struct {
	TargetStepID  string           `cbor:"1,keyasint"`
	Role          policy.Role      `cbor:"2,keyasint"`
	Threshold     policy.Threshold `cbor:"3,keyasint"`
	RequiredCount int              `cbor:"4,keyasint"`
	ReceivedCount int              `cbor:"5,keyasint"`
	Satisfied     bool             `cbor:"6,keyasint,omitempty"`
	Reason        policy.Reason    `cbor:"7,keyasint,omitempty"`
	Error         string           `cbor:"8,keyasint,omitempty"`
}

func (r *Round) guards() []api.Guard {
	guards := make([]api.Guard, len(r.Guards))
	for i, guard := range r.Guards {
		guards[i] = api.Guard(guard)
	}
	return guards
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
	closed := &Round{Number: c.Round, StepID: c.StepID, Ballots: c.Ballots, HandoffAt: c.HandoffAt}
	for _, guard := range c.guards(c.evaluate()) {
		closed.Guards = append(closed.Guards, finalGuard(guard))
	}
	for i := range c.Runs {
		run := &c.Runs[i]
		wasHeld := run.Status == api.Held
		// One who has voted has done what was asked, and its worker should not be told to abort.
		if c.hasDecidedAs(run.Holder, run.Role) {
			c.endRun(run, api.Finished, "")
		} else {
			c.endRun(run, api.Cancelled, "step_left")
		}
		if wasHeld {
			c.restSession(run.Holder)
		}
		if run.Attempt > 0 {
			closed.Runs = append(closed.Runs, *run)
		}
	}
	c.Closed, c.Ballots, c.Runs = closed, nil, nil
}
