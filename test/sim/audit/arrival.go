package audit

import (
	"cmp"
	"maps"

	"quorate/internal/task"
)

func (c *commit) placeNewTask() {
	if c.position(c.stepID) > c.firstGate() {
		c.require(c.byAdmin(), JustMoves, "#%d created %s past a gate, with no admin's key", c.request.Number, c.head.ID)
		c.settleGatesBefore(c.stepID, waived)
		c.submit()
	}
	c.arrive(c.stepID, task.ByHand)
}

func (c *commit) arrive(stepID string, cause task.Cause) {
	// A new round at the same step keeps the place that it had.
	keepsPlace := stepID == c.stepID && c.round > 0 && c.outcome == ""
	c.stepID, c.outcome, c.arrivedBy = stepID, "", cause
	if !keepsPlace {
		c.queued, c.admittedUnder = c.step().WIPLimit > 0, 0
	}
	byAgents := cause == task.ByTurn || cause == task.ByQuorum && !c.entry.Actor.Person
	if byAgents {
		c.visits[stepID]++
	}
	c.onHold = byAgents && c.pastMaxRounds() && !c.atEnd()
	c.addAuthor(c.runner())
	c.startRound()
}

func (c *commit) startRound() {
	c.round, c.roundStarted, c.hasCast = c.round+1, c.entry.At, false
	c.lastRounds[c.stepID] = c.round
	if isGate(c.step()) {
		c.enterGate()
	}
	if !c.queued {
		c.recast()
	}
}

func (l *life) enterGate() {
	l.rejected, l.cameToGate = false, true
	l.submit()
}

func (l *life) pastMaxRounds() bool {
	limit := cmp.Or(l.step().MaxRounds, 10)
	return limit > 0 && l.visits[l.stepID] > limit
}

func (c *commit) migrated() {
	formerFlow, formerStep, formerRunner := c.flow, c.step(), c.runner()
	c.flow = c.storedWorkflow()
	c.adoptGates(formerFlow)
	dropped := func(stepID string, _ int) bool { return c.position(stepID) < 0 }
	maps.DeleteFunc(c.visits, dropped)
	maps.DeleteFunc(c.lastRounds, dropped)
	if c.outcome != "" {
		return
	}
	c.onHold = c.onHold && c.pastMaxRounds()
	if formerStep.WIPLimit == 0 {
		c.placedAt, c.admittedUnder = c.now(), 0
	}
	if formerRunner != c.runner() {
		c.addAuthor(c.runner())
	}
	if isGate(c.step()) && !isGate(formerStep) {
		c.enterGate()
	}
}
