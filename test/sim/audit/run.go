package audit

import (
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

const (
	maxTries = 3
	// shortestPause follows a try that its worker has failed, or that has timed out.
	shortestPause = 10 * time.Second
	// paused is a run that is shown as queued, and waits to be tried again.
	paused api.RunStatus = "paused"
)

// run is the auditor's account of an open run.
type run struct {
	holder policy.Participant
	role   policy.Role
	status api.RunStatus
	// It has had its status since a commit that landed at since, and that its task's clock put at stamped.
	since    time.Duration
	stamped  task.Instant
	failures int
	// timeout and signalled are for the attempt that holds it.
	timeout   time.Duration
	signalled bool
}

type attemptID struct {
	runID  string
	number int
}

// attempt is one worker's hold on a run.
type attempt struct {
	claimedBy *Request
	// promisedUntil is how long its worker has been told that it lasts.
	promisedUntil time.Duration
	// over means that it was taken from its worker, or given back. lapsedAt is set if that was for want of a heartbeat.
	over     bool
	lapsedAt time.Duration
}

func (a *Auditor) attempt(runID string, number int) *attempt {
	id := attemptID{runID, number}
	if a.attempts[id] == nil {
		a.attempts[id] = &attempt{}
	}
	return a.attempts[id]
}

// claims counts the times that a run has been claimed.
func (a *Auditor) claims(runID string) (n int) {
	for next := a.attempts[attemptID{runID, 1}]; next != nil && next.claimedBy != nil; next = a.attempts[attemptID{runID, n + 1}] {
		n++
	}
	return n
}

// followTurn works out whether the request ends a runner's turn. A hand_off during a claimed one waits for it to finish.
func (c *commit) followTurn() {
	r := c.request
	if c.entry.Actor != c.runner() {
		return
	}
	var held *run
	for id, run := range c.runs {
		if run.role == policy.Runner && run.status == api.Held && (c.kind == HandOff || c.kind == FinishTurn && r.Caller.Grant.RunID == id) {
			held = run
		}
	}
	switch {
	case c.kind == HandOff && held != nil:
		held.signalled = true
	case c.kind == HandOff:
		c.endsTurn = true
	case held != nil:
		c.endsTurn, c.signalled = true, held.signalled
	}
}

// checkInTime expects a run token to act only while its attempt lasts.
func (c *commit) checkInTime(runID string, attempt int) {
	run := c.runs[runID]
	timedOut := run != nil && run.status == api.Held && c.timedOut(run)
	c.require(!c.attempt(runID, attempt).over && !timedOut, OneWorker, "#%d acted in an attempt that was over", c.request.Number)
}

func (c *commit) timedOut(run *run) bool { return run.timeout > 0 && c.hasLasted(run) >= run.timeout }

func (c *commit) hasLasted(run *run) time.Duration {
	return time.Duration(c.entry.At-run.stamped) * time.Microsecond
}

func (c *commit) runChanged(event task.Event) {
	id := event.RunID
	if c.runs[id] == nil {
		c.require(event.Action == task.RunQueued, OneWorker, "run %s had ended before %s", id, event.Action)
		c.runs[id] = &run{holder: event.Who, role: event.Role}
	}
	run := c.runs[id]
	if event.Failure.Cause != "" {
		c.tryFailed(run, event)
	} else if event.Action == task.RunQueued {
		c.checkQueued(run, event)
	}
	switch event.Action {
	case task.RunQueued:
		run.status = api.Queued
	case task.RunPaused:
		run.status = paused
	case task.RunClaimed:
		c.require(run.status == api.Queued, OneWorker, "run %s was claimed while it was %s", id, run.status)
		run.status, run.timeout, run.signalled = api.Held, c.step().TurnTimeout, false
		c.attempt(id, c.claims(id)+1).claimedBy = c.request
	default:
		delete(c.runs, id)
	}
	run.since, run.stamped = c.now(), c.entry.At
}

func (c *commit) checkQueued(run *run, event task.Event) {
	id := event.RunID
	c.require(!c.onHold, RoundLimits, "%s queued a run on visit %d to %s", c.head.ID, c.visits[c.stepID], c.stepID)
	c.require(!c.queued, WIPLimits, "%s queued a run before it was admitted", c.head.ID)
	switch {
	case run.status == api.Held:
		c.require(c.kind == GiveBack && c.request.Caller.Grant.RunID == id, OneWorker, "run %s was taken from its worker for no reason", id)
		c.attempt(id, c.claims(id)).over = true
	case run.status == paused && event.Reason == "requested":
		run.failures = 0
	case run.status == paused:
		c.require(c.hasLasted(run) >= shortestPause, BoundedTries, "run %s was tried again after %v", id, c.hasLasted(run))
	}
}

func (c *commit) tryFailed(run *run, event task.Event) {
	id, held := event.RunID, c.attempt(event.RunID, c.claims(event.RunID))
	c.require(run.status == api.Held, OneWorker, "a try of run %s failed while it was %s", id, run.status)
	switch event.Failure.Cause {
	case task.LeaseExpired:
		held.over, held.lapsedAt = true, c.now()
		c.checkPromise(id, held)
	case task.TimedOut:
		held.over = true
		c.require(c.timedOut(run), OneWorker, "run %s was timed out after %v", id, c.hasLasted(run))
	default:
		c.require(c.kind == FailTurn && c.request.Caller.Grant.RunID == id, OneWorker, "run %s failed, and its worker did not say so", id)
	}
	run.failures++
	last, hasVoted := event.Action == task.RunFailed, c.lastWords(c.round)[run.holder] != nil
	c.require(last == (run.failures == maxTries) || last && hasVoted, BoundedTries, "failure %d of run %s led to %s", run.failures, id, event.Action)
}

// checkRuns holds the head's open runs to the journal's.
func (c *commit) checkRuns() {
	open := slices.DeleteFunc(slices.Clone(c.head.Runs), func(run task.Run) bool { return run.Status != task.Queued && run.Status != task.Held })
	same := len(open) == len(c.runs) && !slices.ContainsFunc(open, func(stored task.Run) bool {
		run := c.runs[stored.ID]
		return run == nil || (run.status == api.Held) != (stored.Status == task.Held)
	})
	c.require(same, OneWorker, "%s has the open runs %v, and its journal leads to %v", c.head.ID, open, sortedKeys(c.runs))
}

// RunGranted audits the answer to a claim.
func (a *Auditor) RunGranted(r *Request, run api.Run, leaseSeconds int) {
	a.require(a.attempt(run.ID, run.Attempt).claimedBy == r, OneWorker, "#%d was given attempt %d at run %s, which is not its own", r.Number, run.Attempt, run.ID)
	a.LeaseRenewed(r, run, leaseSeconds)
}

// LeaseRenewed audits an answer that tells a worker that it holds a run.
func (a *Auditor) LeaseRenewed(r *Request, run api.Run, leaseSeconds int) {
	held := a.attempt(run.ID, run.Attempt)
	held.promisedUntil = max(held.promisedUntil, r.began+time.Duration(leaseSeconds)*time.Second)
	a.checkPromise(run.ID, held)
}

func (a *Auditor) checkPromise(runID string, held *attempt) {
	a.require(held.lapsedAt == 0 || held.lapsedAt >= held.promisedUntil-a.bounds.Skew, OneWorker,
		"run %s was taken at %v from a worker who was promised it until %v", runID, held.lapsedAt, held.promisedUntil)
}
