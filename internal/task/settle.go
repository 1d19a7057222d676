package task

import (
	"slices"
	"time"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// movesPerCommit bounds a run of gates at which nothing applies. The stream carries on from there.
const movesPerCommit = 10

// Reevaluate acts on the guards at a person's request, even with no active session.
type Reevaluate struct{}

func (Reevaluate) apply(c *Change) error {
	c.ignoreSessions = true
	return nil
}

// settle follows every command. It takes whatever exits are open, wakes whoever has come to be awaited, and returns where that leaves the task.
func (c *Change) settle() (Status, error) {
	if !c.Exists() {
		return c.Status(c.now), nil
	}
	c.Unsettled = false
	round := c.Round
	status, err := c.advance()
	// What the command did is kept, and the stream tries again. A request whose whole point is the move fails instead.
	if err != nil && (c.turnEnded || c.ignoreSessions || len(c.Entry.Events) == 0) {
		return Status{}, err
	} else if err != nil {
		c.Unsettled, c.Receipt.Guards = true, nil
		status = c.Status(c.now)
	}
	c.logTimers(status)
	woke := c.wakeAwaited(status)
	if stayed := c.Round == round || c.Entry.Event(TaskMoved) == nil; c.turnEnded && stayed {
		c.wakeAll(c.Step.TurnWakes)
		woke = true
	}
	if woke {
		status = c.Status(c.now)
	}
	return status, nil
}

func (c *Change) advance() (Status, error) {
	if err := c.catchUp(); err != nil {
		return Status{}, err
	}
	reports, turnMayMove := c.reportsGuards(), c.turnMayMove
	for visited := []string{c.StepID}; ; {
		c.countGroups()
		results := c.Results()
		exit, result := c.openExit(results, turnMayMove)
		if c.Requester != "" && c.AtOpenGate() && (result == nil || !result.IsVeto()) {
			if c.endRejectedRequest(); c.Ended() {
				continue
			}
		}
		if exit == nil || slices.Contains(visited, exit.To) {
			if reports {
				c.reportNotFired(results, nil)
			}
			return c.statusWith(results, c.now), nil
		}
		if c.Unsettled = len(visited) > movesPerCommit; c.Unsettled {
			return c.statusWith(results, c.now), nil
		}

		move, outdated, err := Event{To: exit.To, Cause: ByTurn}, false, error(nil)
		if result != nil {
			move.Cause = ByQuorum
			if outdated, err = c.confirm(result, exit.To); outdated {
				continue
			}
		}
		if reports {
			c.reportNotFired(results, exit)
		}
		if err == nil {
			err = c.move(move, result)
		}
		if err != nil {
			c.reportFailure(results, result, err)
			return Status{}, err
		}
		visited, reports, turnMayMove = append(visited, c.StepID), false, false
	}
}

// catchUp sees that the guards are asked about the present work, with all that is known of their panels.
func (c *Change) catchUp() error {
	groups := c.Gating.Everyone.Groups
	if len(groups) > 0 && c.AtOpenGate() && c.panelsChanged() {
		if err := c.lookUp(nil, groups); err != nil {
			return err
		}
	}
	c.applyRoster()
	c.endIfAtEnd(false)
	if c.AtOpenGate() && c.HasUnsubmittedWork() {
		return c.judgeAfresh()
	}
	return nil
}

// panelsChanged reports whether anything has happened that bears on how many of a group's members could approve.
func (c *Change) panelsChanged() bool {
	before := c.Before
	return before.Unsettled || !slices.Equal(c.Authors, before.Authors) || !slices.Equal(c.UnprovenAuthors, before.UnprovenAuthors) || !slices.Equal(c.Rows, before.Rows) ||
		!slices.Equal(c.Masks, before.Masks) || !slices.Equal(c.LabelsEver, before.LabelsEver) ||
		slices.ContainsFunc(c.Gating.EscalatesAfter, func(after time.Duration) bool { return c.cameSinceLastCommit(c.after(after)) })
}

// openExit returns the first exit that the task can take by itself, with its guard's result if it has a guard.
// A rejection that a guard has heard closes every other exit, so nothing overtakes it.
func (c *Change) openExit(results []policy.Result, turnMayMove bool) (*workflow.Exit, *policy.Result) {
	if c.Ended() || c.hasUnheardRejection() {
		return nil, nil
	}
	vetoed := vetoed(results)
	for i := range c.Gating.Exits {
		exit := &c.Gating.Exits[i]
		result := find(results, func(r *policy.Result) bool { return r.Requirement == exit.Requires })
		switch {
		case exit.ByHand, exit.OnRejection() != vetoed, vetoed && exit.To == c.StepID:
		case result == nil && turnMayMove, result != nil && result.Met() && c.actsOnGuards():
			return exit, result
		}
	}
	return nil, nil
}

func vetoed(results []policy.Result) bool {
	return find(results, func(r *policy.Result) bool { return r.IsVeto() && r.Met() }) != nil
}

func (c *Change) actsOnGuards() bool {
	return !c.needsSession() || c.ignoreSessions || c.turnEnded || c.hasActiveSession()
}

// confirm checks, before a gate is passed, that its approvers still have their access and their groups. It reports whether any has not.
// The next gate's participants come in the same read.
func (c *Change) confirm(result *policy.Result, to string) (outdated bool, err error) {
	if result.IsVeto() {
		return false, nil
	}
	var participants []policy.Participant
	var groups []string
	for _, verdict := range result.AllSupport() {
		// The actor's own access was checked as this request began.
		if verdict.Decider != c.actor.Participant || c.Entry.Event(DecisionRecorded) == nil {
			participants, groups = append(participants, verdict.Decider), including(groups, verdict.Groups...)
		}
	}
	if next := c.at(to); next.Step.IsGate() {
		participants, groups = append(participants, next.participants()...), including(groups, next.Gating.Everyone.Groups...)
	}
	if err := c.lookUp(participants, groups); err != nil {
		return false, err
	}
	return c.applyRoster(), nil
}
