package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// NotFired reports a guard that was asked in earnest and did not move its task.
type NotFired struct {
	TaskID, StepID string
	policy.Outcome
}

// evaluate judges the current step's guards, in the order of their moves.
func (t Task) evaluate() []policy.Outcome {
	guards := make([]policy.Guard, 0, len(t.Step.Moves))
	for _, move := range t.Step.Moves {
		if move.Guard != nil {
			guards = append(guards, *move.Guard)
		}
	}
	outcomes := policy.Evaluator{StepID: t.StepID, Seats: t, Verdicts: t.Ballots}.Evaluate(guards...)
	for i := range outcomes {
		// A queued task has yet to be cast, so its empty slate is no fault.
		if o := &outcomes[i]; o.Reason == policy.SlateEmpty && t.Queued() && t.casts(o.Role) {
			o.Reason = policy.ThresholdNotMet
		}
	}
	return outcomes
}

// settle acts on the guards after anything that could change their outcome.
func (c *Change) settle() { c.settleWith(c.evaluate()) }

// settleWith never fails: whatever else the change holds is committed, and the stream tries again.
func (c *Change) settleWith(outcomes []policy.Outcome) {
	if c.hasActiveSession() {
		c.SettleErr = c.advance(outcomes, false)
	} else if len(c.Ballots) > 0 {
		for _, outcome := range outcomes {
			outcome.Reason = policy.SessionUnresolvable
			c.reportNotFired(outcome)
		}
	}
	c.setUnsettled(c.SettleErr != nil)
}

// Resettle finishes what an earlier commit could not.
func (c *Change) Resettle() error {
	if c.Unsettled {
		c.settle()
	}
	return c.SettleErr
}

// Reevaluate acts on the guards at a person's request, even with no active session.
func (c *Change) Reevaluate() error {
	c.setUnsettled(false)
	return c.advance(c.evaluate(), false)
}

func (c *Change) setUnsettled(unsettled bool) {
	c.dirty = c.dirty || c.Unsettled != unsettled
	c.Unsettled = unsettled
}

// advance takes the first move that applies. Only the end of the runner's turn can take an unguarded one.
func (c *Change) advance(outcomes []policy.Outcome, turnEnded bool) error {
	vetoesOnly := c.hasHeldVeto(outcomes)
	for _, move := range c.Step.Moves {
		allowed := !move.RequiresApproval && (!vetoesOnly || c.actsOnVeto(move))
		if move.Guard == nil {
			if turnEnded && allowed {
				return c.moveTo(Event{To: move.To, Cause: ByTurn}, false)
			}
			continue
		}
		outcome := outcomes[0]
		outcomes = outcomes[1:]
		if !outcome.Satisfied() {
			c.reportNotFired(outcome)
		} else if allowed {
			err := c.moveTo(Event{To: move.To, Cause: ByQuorum, DecisionIDs: outcome.Support}, move.OnVeto())
			if err != nil {
				outcome.Reason, outcome.Err = policy.EvaluationError, err
				c.reportNotFired(outcome)
			}
			return err
		}
	}
	return nil
}

// hasHeldVeto reports whether an earlier commit's rejection has yet to be acted on, as when it found no active session.
// Its decider was told that it counted, so no move that is listed before it may overtake it.
func (c *Change) hasHeldVeto(outcomes []policy.Outcome) bool {
	return slices.ContainsFunc(outcomes, func(o policy.Outcome) bool {
		return o.Threshold == policy.AnyReject && slices.ContainsFunc(o.Support, c.Before.Ballots.has) &&
			slices.ContainsFunc(c.Step.Moves, func(move workflow.Move) bool { return c.actsOnVeto(move) && *move.Guard == o.Guard })
	})
}

func (t Task) actsOnVeto(move workflow.Move) bool {
	return move.OnVeto() && !move.RequiresApproval && move.To != t.StepID
}

func (c *Change) reportNotFired(outcome policy.Outcome) {
	c.NotFired = append(c.NotFired, NotFired{TaskID: c.ID, StepID: c.StepID, Outcome: outcome})
}
