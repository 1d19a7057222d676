package task

import (
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// ClaimRun takes the actor's oldest queued run, if it has one.
type ClaimRun struct{ LeaseSeconds int }

func (claim ClaimRun) apply(c *Change) error {
	if err := (Sweep{}).apply(c); err != nil {
		return err
	}
	agent := c.actor.Participant
	run := find(c.Runs, func(run *Run) bool { return run.Holder == agent && run.Status == Queued })
	if run == nil {
		return nil
	}
	run.Status, run.Signalled, run.HandoffVersion = Held, false, 0
	run.Attempt++
	lease := Lease{RunID: run.ID, Attempt: run.Attempt, Seconds: claim.LeaseSeconds}.Renewed(c.now)
	run.DueAt, c.NewLease = lease.ExpiresAt, &lease
	c.log(run.event(RunClaimed, ""))
	c.ensureSession(agent)
	if session := c.SessionOf(agent); session != nil {
		session.setState(SessionRunning, c.now)
	}
	return nil
}

// ClaimedRun returns the run that a ClaimRun took, or nil. Its session may have let a waiting guard fire, and so have ended the round.
func (c *Change) ClaimedRun() *Run {
	if c.NewLease == nil || c.SessionOf(c.actor.Participant) == nil {
		return nil
	}
	return c.Runs.ByID(c.NewLease.RunID)
}

// RunInRound is a run with where it was queued.
type RunInRound struct {
	Run
	StepID string
	Round  int
}

// RunOf returns the run that a token names, from this round or an earlier one, unless its attempt was given up.
func (t Task) RunOf(token *Token, world World) (RunInRound, error) {
	runs, stepID := t.Runs, t.StepID
	if token.Round < t.Round {
		round, err := world.ClosedRound(t.Head, token.Round)
		if err != nil {
			return RunInRound{}, err
		}
		runs, stepID = round.Runs, round.StepID
	}
	run := runs.ByID(token.RunID)
	if run == nil || run.Attempt != token.Attempt || run.Lapses >= token.Attempt {
		return RunInRound{}, ErrLeaseLost
	}
	return RunInRound{*run, stepID, token.Round}, nil
}

// EndTurn completes the actor's run. Only the runner's finished turn in this round can hand off, or move the task.
type EndTurn struct {
	Failed  bool
	Handoff Handoff
}

func (end EndTurn) apply(c *Change) error {
	if err := end.Handoff.check(); err != nil {
		return err
	}
	run := c.Runs.ByID(c.actor.Token.RunID)
	if run == nil || run.Status != Held {
		return end.checkNothingLost(c)
	}
	if end.Failed {
		c.endRun(run, Failed, "")
	} else {
		c.endRun(run, Finished, "")
	}
	c.restSession(run.Holder)
	if end.Failed || run.Role != policy.Runner {
		return nil
	}
	staged, err := c.stagedHandoff(run)
	if err != nil {
		return err
	}
	return c.finishWork(end.Handoff.over(staged), run.Signalled)
}

// checkNothingLost tells a runner whose run was cancelled that its handoff went nowhere.
func (end EndTurn) checkNothingLost(c *Change) error {
	if end.Failed || end.Handoff.IsZero() {
		return nil
	}
	run, err := c.RunOf(c.actor.Token, c.world)
	if err == nil && run.Role == policy.Runner && run.Status == Cancelled {
		return errRunCancelled
	}
	return err
}

var errRunCancelled = refusal.Conflict.Errorf("this run was cancelled, so its handoff is not taken; stop work on it, and claim again")
