package audit

import (
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/task"
)

type attemptID struct {
	runID  string
	number int
}

// attempt is one worker's hold on a run.
type attempt struct {
	claimedBy *Request
	// promisedUntil is how long its worker has been told that it lasts.
	promisedUntil time.Duration
	lapsed        bool
	lapsedAt      time.Duration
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

func (c *commit) runChanged(event task.Event) {
	id, was := event.RunID, c.runs[event.RunID]
	if event.Reason == "lease_expired" {
		c.require(was == api.Held, OneWorker, "run %s lapsed while it was %s", id, was)
		held := c.attempt(id, c.claims(id))
		held.lapsed, held.lapsedAt = true, c.now()
		c.checkPromise(id, held)
	}
	switch event.Action {
	case task.RunQueued:
		c.require(!c.onHold, RoundLimits, "%s queued a run on visit %d to %s", c.head.ID, c.visits[c.step], c.step)
		c.require(!c.queued, WIPLimits, "%s queued a run before it was admitted", c.head.ID)
		c.runs[id] = api.Queued
	case task.RunClaimed:
		c.require(was == api.Queued, OneWorker, "run %s was claimed while it was %q", id, was)
		c.runs[id], c.attempt(id, c.claims(id)+1).claimedBy = api.Held, c.request
	default:
		delete(c.runs, id)
	}
}

// checkRuns holds the head's open runs to the journal's.
func (c *commit) checkRuns() {
	open := slices.DeleteFunc(slices.Clone(c.head.Runs), func(run task.Run) bool { return run.Status != api.Queued && run.Status != api.Held })
	same := len(open) == len(c.runs) && !slices.ContainsFunc(open, func(run task.Run) bool { return c.runs[run.ID] != run.Status })
	c.require(same, OneWorker, "%s has the open runs %v, and its journal leads to %v", c.head.ID, open, c.runs)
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
	a.require(!held.lapsed || held.lapsedAt >= held.promisedUntil-a.bounds.Skew, OneWorker,
		"run %s was taken at %v from a worker who was promised it until %v", runID, held.lapsedAt, held.promisedUntil)
}
