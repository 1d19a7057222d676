package task

import "time"

const (
	maxLapses = 3
	// voidsPerCommit keeps a commit small. The next sweep takes the rest.
	voidsPerCommit = 50
)

// Lease is one attempt's hold on a run. It lives outside the head, so heartbeats never race verdicts.
type Lease struct {
	// Version changes with each renewal, so that a lease cannot be both renewed and voided.
	Version   int64   `cbor:"-"`
	RunID     string  `cbor:"1,keyasint"`
	Attempt   int     `cbor:"2,keyasint"`
	Seconds   int     `cbor:"3,keyasint"`
	ExpiresAt Instant `cbor:"4,keyasint"`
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
		run := &c.Runs[i]
		if run.Status != Held || run.DueAt > c.now || len(c.VoidLeases) == voidsPerCommit {
			continue
		}
		lease, err := c.world.Lease(c.Head, run.ID, run.Attempt)
		switch {
		case err != nil:
			return err
		case lease != nil && lease.ExpiresAt > c.now:
			// The sweep has no need to look at a healthy turn again before then.
			run.DueAt = lease.ExpiresAt
			continue
		case lease != nil:
			c.VoidLeases = append(c.VoidLeases, *lease)
		}
		if run.Lapses++; run.Lapses >= maxLapses {
			c.endRun(run, Failed, "lease_expired")
		} else {
			run.Status, run.DueAt, run.RequeuedAt = Queued, 0, c.now
			c.log(run.event(RunQueued, "lease_expired"))
		}
		c.restSession(run.Holder)
	}
	return nil
}
