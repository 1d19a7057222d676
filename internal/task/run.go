package task

import (
	"slices"

	"quorate/internal/policy"
)

// keptRuns is how many runs a round holds before ended ones give way to new ones.
const keptRuns = 200

// RunStatus is where a run is in its life.
type RunStatus string

// A run is open while it is queued or held. Held is stored as "claimed", a word that seats use too.
const (
	Queued    RunStatus = "queued"
	Held      RunStatus = "claimed"
	Finished  RunStatus = "finished"
	Failed    RunStatus = "failed"
	Cancelled RunStatus = "cancelled"
)

// Open reports whether the run has yet to end.
func (s RunStatus) Open() bool { return s == Queued || s == Held }

// Run is a request, in one round, that a participant take a turn. A participant has at most one open run in a role.
type Run struct {
	ID       string             `cbor:"1,keyasint"`
	Holder   policy.Participant `cbor:"2,keyasint"`
	Role     policy.Role        `cbor:"3,keyasint"`
	Reason   string             `cbor:"4,keyasint"`
	Status   RunStatus          `cbor:"5,keyasint"`
	QueuedAt Instant            `cbor:"6,keyasint"`
	// Attempt counts claims, and Lapses the leases that ran out.
	Attempt int `cbor:"7,keyasint,omitempty"`
	Lapses  int `cbor:"8,keyasint,omitempty"`
	// DueAt is when the sweep should look at the lease. Heartbeats extend the Lease, and leave the head alone.
	DueAt      Instant `cbor:"9,keyasint,omitempty"`
	RequeuedAt Instant `cbor:"10,keyasint,omitempty"`
	// Signalled means that this attempt has called hand_off, and HandoffVersion names the handoff that it gave, if any.
	Signalled      bool  `cbor:"11,keyasint,omitempty"`
	HandoffVersion int64 `cbor:"12,keyasint,omitempty"`
}

// Member returns whose turn the run is.
func (r *Run) Member() policy.Member { return policy.Member{Participant: r.Holder, Role: r.Role} }

func (r *Run) event(action Action, reason string) Event {
	return Event{Action: action, Who: r.Holder, Role: r.Role, RunID: r.ID, Reason: reason}
}

// Runs are a round's runs, oldest first.
type Runs []Run

// ByID returns a run, or nil.
func (r Runs) ByID(id string) *Run { return find(r, func(run *Run) bool { return run.ID == id }) }

// Last returns a member's latest run, or nil.
func (r Runs) Last(member policy.Member) *Run {
	for i := len(r) - 1; i >= 0; i-- {
		if run := &r[i]; run.Holder == member.Participant && run.Role == member.Role {
			return run
		}
	}
	return nil
}

// latest returns every member's latest run, for those who would otherwise search a large panel's runs for each of its members.
func (r Runs) latest() map[policy.Member]*Run {
	latest := make(map[policy.Member]*Run, len(r))
	for i := range r {
		latest[r[i].Member()] = &r[i]
	}
	return latest
}

// queueRun does nothing if the member has an open run already, or is locked out.
func (c *Change) queueRun(member policy.Member, reason string) {
	if last := c.Runs.Last(member); c.LockedOut(member.Participant) || last != nil && last.Status.Open() {
		return
	}
	if len(c.Runs) >= keptRuns {
		c.Runs = slices.DeleteFunc(c.Runs, func(old Run) bool { return old.Status == Cancelled || old.Member() == member })
	}
	c.ensureSession(member.Participant)
	run := Run{ID: c.world.NewID(), Holder: member.Participant, Role: member.Role, Reason: reason, Status: Queued, QueuedAt: c.now}
	c.Runs = append(c.Runs, run)
	c.log(run.event(RunQueued, reason))
}

func (c *Change) cancelRun(member policy.Member, reason string) {
	if run := c.Runs.Last(member); run != nil {
		c.endRun(run, Cancelled, reason)
	}
}

// finishUnclaimedRuns clears the inbox of one who decided without taking up the run, as people do.
func (c *Change) finishUnclaimedRuns(decider policy.Participant) {
	for i := range c.Runs {
		if run := &c.Runs[i]; run.Holder == decider && run.Role.Decides() && run.Status == Queued {
			c.endRun(run, Finished, "")
		}
	}
}

var endActions = map[RunStatus]Action{Finished: RunFinished, Failed: RunFailed, Cancelled: RunCancelled}

// endRun leaves a run that has ended as it is.
func (c *Change) endRun(run *Run, status RunStatus, reason string) {
	if run.Status.Open() {
		run.Status, run.DueAt = status, 0
		c.log(run.event(endActions[status], reason))
	}
}
