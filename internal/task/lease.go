package task

import (
	"quorate/internal/api"
)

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
	l.ExpiresAt = max(l.ExpiresAt, now.plus(float64(l.Seconds)))
	return l
}

// expireLeases puts back the runs whose workers have gone quiet, and fails those that keep losing them.
func (c *Change) expireLeases() error {
	for i := range c.Runs {
		run := &c.Runs[i]
		if run.Status != api.Held || run.DueAt > c.now || len(c.VoidLeases) == voidsPerCommit {
			continue
		}
		lease, err := c.world.Lease(c.Head, run.ID, run.Attempt)
		if err != nil {
			return err
		}
		if lease != nil && lease.ExpiresAt > c.now {
			continue
		}
		if lease != nil {
			c.VoidLeases = append(c.VoidLeases, *lease)
		}
		if run.Lapses++; run.Lapses >= maxLapses {
			c.endRun(run, api.Failed, "lease_expired")
		} else {
			run.Status, run.DueAt = api.Queued, 0
			c.logRun(RunQueued, run, "lease_expired")
		}
		c.restSession(run.Holder)
	}
	return nil
}
