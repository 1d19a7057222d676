package task

import (
	"cmp"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
)

// ClaimRun takes the caller's oldest queued run, and returns what its token grants, or nil if there is none.
func (c *Change) ClaimRun(leaseSeconds int) (*identity.Grant, error) {
	if err := c.expireLeases(); err != nil {
		return nil, err
	}
	agent := c.caller.Participant()
	run := find(c.Runs, func(run *Run) bool { return run.Holder == agent && run.Status == api.Queued })
	if run == nil {
		return nil, nil
	}
	run.Status = api.Held
	run.Attempt++
	lease := Lease{RunID: run.ID, Attempt: run.Attempt, Seconds: leaseSeconds}.Renewed(c.now)
	run.DueAt, c.NewLease = lease.ExpiresAt, &lease
	c.logRun(RunClaimed, run, "")

	c.ensureSession(agent)
	session := c.sessionOf(agent)
	c.setState(session, api.SessionRunning)
	grant := &identity.Grant{TaskID: c.ID, SessionID: session.ID, Surface: api.Office, RunID: run.ID, Attempt: run.Attempt, Round: c.Round}
	if c.settleIfSessionOpened(); c.Moved() {
		return nil, nil
	}
	return grant, nil
}

// TurnView returns the run that a token names, from this round or an earlier one, unless its attempt was given up.
func (t Task) TurnView(grant *identity.Grant, world World) (api.Run, error) {
	runs, stepID := t.Runs, t.StepID
	if grant.Round < t.Round {
		round, err := world.ClosedRound(t.Head, grant.Round)
		if err != nil {
			return api.Run{}, err
		}
		runs, stepID = round.Runs, round.StepID
	}
	run := runByID(runs, grant.RunID)
	if run == nil || run.Attempt != grant.Attempt || run.Lapses >= grant.Attempt {
		return api.Run{}, ErrLeaseLost
	}
	return run.view(t.ID, stepID, grant.Round), nil
}

// EndTurn completes the caller's run. Only the runner's finished turn in this round can move the task.
func (c *Change) EndTurn(in api.TurnEnd) error {
	outcome := cmp.Or(in.Outcome, api.Finished)
	if outcome != api.Finished && outcome != api.Failed {
		return refusal.Invalid.Errorf("outcome must be finished or failed, not %.40q", outcome)
	}
	if err := checkHandoff(in.Handoff); err != nil {
		return err
	}
	run := runByID(c.Runs, c.caller.Grant.RunID)
	if run == nil {
		return nil
	}
	handsOff := run.Status == api.Held && run.Role == policy.Runner && outcome == api.Finished
	c.endRun(run, outcome, "")
	c.restSession(run.Holder)
	if !handsOff {
		return nil
	}

	if err := c.handOff(in.Handoff); err != nil {
		return err
	}
	if err := c.advance(c.evaluate(), true); err != nil {
		return err
	}
	if !c.Moved() {
		c.wake(c.Step.TurnWakes)
	}
	return nil
}

// Sweep does whatever the passing of time calls for.
func (c *Change) Sweep() error {
	if c.overdue(c.now) && !c.overdue(c.Before.UpdatedAt) {
		c.dirty = true
	}
	if err := c.expireLeases(); err != nil {
		return err
	}
	return c.Resettle()
}
