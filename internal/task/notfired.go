package task

import (
	"slices"

	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// NotFired reports a guard that a commit evaluated, and that did not move its task. A snapshot reports none.
type NotFired struct {
	TaskID, StepID string
	Tally
	Err error
}

// reportsGuards reports whether the command is one after which someone expects a guard to fire.
func (c *Change) reportsGuards() bool {
	couldFire := slices.ContainsFunc(c.Entry.Events, func(e Event) bool {
		return e.Action == DecisionRecorded && !e.Decision.Late || e.Action == TaskMigrated || e.Action == TaskAdmitted && len(c.Ballots) > 0 ||
			e.Action == ParticipantAdded && e.Reason != string(policy.Auto) || e.Action == ParticipantRemoved || e.Action == ParticipantClaimed
	})
	sessionWoke := len(c.Ballots) > 0 && !c.Before.hasActiveSession() && c.hasActiveSession()
	return !c.NewRound() && (couldFire || sessionWoke || c.turnEnded || c.ignoreSessions || c.Before.Unsettled)
}

// reportNotFired reports the guards that are listed before the exit taken, or all of them if none was.
func (c *Change) reportNotFired(results []policy.Result, taken *workflow.Exit) {
	tallies := c.Tallies(results)
	for i := range c.Gating.Exits {
		exit := &c.Gating.Exits[i]
		if exit == taken || len(tallies) == 0 {
			return
		}
		if exit.Requires == nil {
			continue
		}
		tally := tallies[0]
		if tallies = tallies[1:]; !c.actsOnGuards() {
			tally.Reason = policy.SessionUnresolvable
		}
		if tally.Reason != "" && (c.actsOnGuards() || len(c.Ballots) > 0) {
			c.NotFired = append(c.NotFired, NotFired{TaskID: c.ID, StepID: c.StepID, Tally: tally})
		}
	}
}

func (c *Change) reportFailure(results []policy.Result, failed *policy.Result, err error) {
	for i, tally := range c.Tallies(results) {
		if &results[i] == failed {
			tally.Reason = policy.EvaluationError
			c.NotFired = append(c.NotFired, NotFired{TaskID: c.ID, StepID: c.StepID, Tally: tally, Err: err})
		}
	}
}
