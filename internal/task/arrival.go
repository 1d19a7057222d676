package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// Visit is what a task remembers of a step.
type Visit struct {
	StepID string `cbor:"1,keyasint"`
	// Count is how many arrivals agents have caused.
	Count     int `cbor:"2,keyasint"`
	LastRound int `cbor:"3,keyasint"`
}

// prepareFor makes the reads that an arrival needs.
func (c *Change) prepareFor(target Task) (candidates, error) {
	if target.Step.IsGate() {
		if err := c.lookUp(target.participants(), target.Gating.Everyone.Groups); err != nil {
			return nil, err
		}
	}
	if target.Step.WIPLimit > 0 && (target.Step.ID != c.Place.Lane.StepID || c.Queued()) {
		return nil, nil
	}
	return c.candidatesFor(target)
}

// arrive starts a round at a step, and carries out its entry actions if it has room.
func (c *Change) arrive(target Task, cause Cause, candidates candidates) {
	c.beginVisit(target, cause)
	c.applyRoster()
	c.endIfAtEnd(cause.byHand())
	if !cause.byHand() {
		c.endRejectedRequest()
	}
	if c.cancelledHere() {
		return
	}
	if c.joinQueue(); !c.Queued() {
		c.enter(candidates, c.entryWakes())
	}
}

func (c *Change) beginVisit(target Task, cause Cause) {
	c.Task, c.StepID, c.End = target, target.Step.ID, End{}
	c.startRound()
	// A loop is the agents' own only while no person has a hand in it.
	byAgents := cause == ByTurn || cause == ByQuorum && !c.actor.Person
	if byAgents {
		c.visit().Count++
	}
	c.OnHold = (byAgents && c.pastMaxRounds() || c.AwaitsAdmission() && c.mayWakeAgents()) && !c.Gating.End
	c.addAuthor(policy.Agent(c.Runner()))
	if c.Step.IsGate() {
		c.enterGate()
	}
}

func (c *Change) startRound() {
	c.Round++
	c.RoundStartedAt, c.Unsettled, c.GroupSizes = c.now, false, nil
	c.visit().LastRound = c.Round
}

func (c *Change) enterGate() {
	c.Review.enterGate(c.StepID, c.Step == c.Workflow.FirstGate())
	c.submitWork()
}

// judgeAfresh gives work that has come to be at a gate without arriving there a round of its own:
// the runner has handed off at the gate, or a migration has made a gate of the step.
func (c *Change) judgeAfresh() error {
	if c.Work.Round < c.Round {
		c.enterGate()
		return nil
	}
	candidates, err := c.prepareFor(c.Task)
	if err != nil {
		return err
	}
	c.closeRound()
	c.startRound()
	c.enterGate()
	c.applyRoster()
	c.logSubmission()
	if !c.Queued() {
		// The runner has just had its turn, and waking it again would loop.
		c.enter(candidates, slices.DeleteFunc(slices.Clone(c.Step.Wakes), c.wakesRunner))
	}
	return nil
}

func (h *Head) visit() *Visit {
	at := slices.IndexFunc(h.Visits, func(v Visit) bool { return v.StepID == h.StepID })
	if at < 0 {
		at, h.Visits = len(h.Visits), append(h.Visits, Visit{StepID: h.StepID})
	}
	return &h.Visits[at]
}

func (t Task) pastMaxRounds() bool {
	limit := t.Step.RoundLimit()
	return limit > 0 && slices.ContainsFunc(t.Visits, func(v Visit) bool { return v.StepID == t.StepID && v.Count > limit })
}

// liftHold queues the runs that were held back, unless they still wait for admission.
func (c *Change) liftHold() {
	if c.OnHold = false; !c.Queued() {
		c.wakeAll(c.entryWakes())
	}
}

// enter carries out the step's entry actions.
func (c *Change) enter(candidates candidates, wakes []workflow.Wake) {
	for _, cast := range c.Step.Casts {
		c.cast(cast, candidates[cast.Role])
	}
	if c.needsSession() {
		for _, role := range c.Gating.Everyone.Roles {
			for _, seat := range c.slate(role) {
				c.ensureSession(seat.Holder)
			}
		}
	}
	if !c.OnHold {
		c.wakeAll(wakes)
	}
}

// FirstGateRound returns the round in which the task last came to its first gate, or 0.
func (t Task) FirstGateRound() int {
	if visit := find(t.Visits, func(v *Visit) bool { return t.Workflow.Step(v.StepID) == t.Workflow.FirstGate() }); visit != nil {
		return visit.LastRound
	}
	return 0
}
