package task

import (
	"cmp"
	"time"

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
	run := find(c.Runs, func(run *Run) bool { return run.Holder == agent && run.Claimable() })
	if run == nil {
		return nil
	}
	run.Status, run.Signalled, run.HandoffVersion, run.Voted, run.TimesOutAt = Held, false, 0, false, 0
	run.Attempt++
	if c.Step.TurnTimeout > 0 {
		run.TimesOutAt = c.now.Add(c.Step.TurnTimeout)
	}
	run.LeaseSeconds, c.claimedRunID = claim.LeaseSeconds, run.ID
	run.DueAt = min(c.now.Add(time.Duration(claim.LeaseSeconds)*time.Second), cmp.Or(run.TimesOutAt, never))
	c.log(run.event(RunClaimed, ""))
	c.ensureSession(agent)
	if session := c.SessionOf(agent); session != nil {
		session.setState(SessionRunning, c.now)
	}
	return nil
}

// ClaimedRun returns the run that a ClaimRun took, or nil. Its session may have let a waiting guard fire, and so have ended the round.
func (c *Change) ClaimedRun() *Run {
	if c.claimedRunID == "" || c.SessionOf(c.actor.Participant) == nil {
		return nil
	}
	return c.Runs.ByID(c.claimedRunID)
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
	if run == nil || run.Attempt != token.Attempt || run.VoidAttempt >= token.Attempt {
		return RunInRound{}, ErrLeaseLost
	}
	return RunInRound{*run, stepID, token.Round}, nil
}

// CheckInTime refuses a run token from the moment that its turn times out, however late the sweep is.
func (t Task) CheckInTime(actor Actor, now Instant) error {
	if actor.hasRunToken() {
		if run := t.Runs.ByID(actor.Token.RunID); run != nil && run.timedOut(now) {
			return refusal.Unauthenticated.Errorf("this token's turn has passed the turn_timeout of step %q; stop work on it, and claim again", t.StepID)
		}
	}
	return nil
}

// heldRun returns the run of the actor's token, or nil if that is over.
func (c *Change) heldRun() *Run {
	return find(c.Runs, func(run *Run) bool { return run.ID == c.actor.Token.RunID && run.Status == Held })
}

// GiveBack returns the actor's run to the queue, and uses up no try. One that has given its verdict has nothing left to do, and finishes.
type GiveBack struct{}

var _ Command = GiveBack{}

func (GiveBack) apply(c *Change) error {
	run := c.heldRun()
	switch {
	case run == nil:
		return nil
	case run.Voted:
		c.endRun(run, Finished, "")
	default:
		run.VoidAttempt = run.Attempt
		c.requeue(run, "given_back")
	}
	c.restSession(run.Holder)
	return nil
}

// FailTurn reports that the actor's try has failed.
type FailTurn struct{ Failure Failure }

func (f FailTurn) apply(c *Change) error {
	if err := f.Failure.check(); err != nil {
		return err
	}
	if run := c.heldRun(); run != nil {
		c.failTry(run, f.Failure)
	}
	return nil
}

// EndTurn finishes the actor's run. Only the runner's turn in this round can hand off, or move the task.
type EndTurn struct{ Handoff Handoff }

func (end EndTurn) apply(c *Change) error {
	if err := end.Handoff.check(); err != nil {
		return err
	}
	run := c.heldRun()
	if run == nil {
		return end.checkNothingLost(c)
	}
	c.endRun(run, Finished, "")
	c.restSession(run.Holder)
	if run.Role != policy.Runner {
		return nil
	}
	staged, err := c.stagedHandoff(run)
	if err != nil {
		return err
	}
	return c.finishWork(end.Handoff.over(staged), run.Signalled)
}

// checkNothingLost tells a runner whose run was cancelled, or whose try has failed, that its handoff went nowhere.
func (end EndTurn) checkNothingLost(c *Change) error {
	if end.Handoff.IsZero() {
		return nil
	}
	run, err := c.RunOf(c.actor.Token, c.world)
	if err == nil && run.Role == policy.Runner && run.Status != Finished {
		return errRunCancelled
	}
	return err
}

var errRunCancelled = refusal.Conflict.Errorf("this run was cancelled or has failed, so its handoff is not taken; stop work on it, and claim again")
