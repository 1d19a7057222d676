package task

import (
	"cmp"
	"time"
)

// voidsPerCommit keeps a commit small. The next sweep takes the rest.
const voidsPerCommit = 50

// Lease is one attempt's hold on a run. It lives outside the head, so heartbeats never race verdicts.
// It is first stored when it is renewed or voided, so a short turn writes none.
type Lease struct {
	// Version changes with each renewal, so that a lease cannot be both renewed and voided.
	Version   int64   `cbor:"-"`
	RunID     string  `cbor:"1,keyasint"`
	Attempt   int     `cbor:"2,keyasint"`
	Seconds   int     `cbor:"3,keyasint"`
	ExpiresAt Instant `cbor:"4,keyasint"`
	Void      bool    `cbor:"5,keyasint,omitempty"`
}

// LeaseOf returns the lease of a run that is held.
func (h *Head) LeaseOf(run *Run, world World) (Lease, error) {
	stored, err := world.Lease(h, run.ID, run.Attempt)
	return *cmp.Or(stored, &Lease{RunID: run.ID, Attempt: run.Attempt, Seconds: run.LeaseSeconds, ExpiresAt: run.DueAt}), err
}

// Renewed returns the lease as a heartbeat leaves it.
func (l Lease) Renewed(now Instant) Lease {
	l.Version++
	l.ExpiresAt = max(l.ExpiresAt, now.Add(time.Duration(l.Seconds)*time.Second))
	return l
}

// Sweep does whatever the passing of time calls for, and whatever an earlier commit left undone.
type Sweep struct{}

func (Sweep) apply(c *Change) error {
	for i := range c.Runs {
		switch run := &c.Runs[i]; {
		case run.Paused() && run.RetryAt <= c.now:
			c.requeue(run, "retry")
		case run.Status == Held && run.DueAt <= c.now && len(c.VoidLeases) < voidsPerCommit:
			if err := c.checkLease(run); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkLease takes a run from a worker that has gone quiet, or has had all the time that the step gives a turn.
func (c *Change) checkLease(run *Run) error {
	lease, err := c.LeaseOf(run, c.world)
	if err != nil {
		return err
	}
	cause := LeaseExpired
	if run.timedOut(c.now) {
		cause = TimedOut
	} else if lease.ExpiresAt > c.now {
		return nil
	}
	lease.Version, lease.Void = lease.Version+1, true
	c.VoidLeases = append(c.VoidLeases, lease)
	run.VoidAttempt = run.Attempt
	c.failTry(run, Failure{Cause: cause})
	return nil
}
