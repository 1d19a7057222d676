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
	// Attempt counts claims. VoidAttempt is the last that was taken from its worker or given back, and whose token is dead.
	Attempt     int `cbor:"7,keyasint,omitempty"`
	VoidAttempt int `cbor:"8,keyasint,omitempty"`
	// DueAt is when the sweep starts to look at the lease. Heartbeats extend the Lease, and leave the head alone.
	DueAt      Instant `cbor:"9,keyasint,omitempty"`
	RequeuedAt Instant `cbor:"10,keyasint,omitempty"`
	// Signalled means that this attempt has called hand_off, and HandoffVersion names the handoff that it gave, if any.
	Signalled      bool  `cbor:"11,keyasint,omitempty"`
	HandoffVersion int64 `cbor:"12,keyasint,omitempty"`
	// Voted means that its holder has approved or rejected during this attempt.
	Voted bool `cbor:"13,keyasint,omitempty"`
	// TimesOutAt ends this attempt, at a step that has a turn_timeout.
	TimesOutAt Instant `cbor:"14,keyasint,omitempty"`
	// Failures counts the tries that failed, and Failure is the last of them. RetryAt ends the pause that follows one.
	Failures int     `cbor:"15,keyasint,omitempty"`
	Failure  Failure `cbor:"16,keyasint,omitzero"`
	RetryAt  Instant `cbor:"17,keyasint,omitempty"`
	// LeaseSeconds is the length of this attempt's lease.
	LeaseSeconds int `cbor:"18,keyasint,omitempty"`
}

// Paused reports whether the run waits to be tried again.
func (r *Run) Paused() bool { return r.Status == Queued && r.RetryAt != 0 }

// Claimable reports whether a worker can take the run.
func (r *Run) Claimable() bool { return r.Status == Queued && r.RetryAt == 0 }

func (r *Run) timedOut(now Instant) bool {
	return r.Status == Held && r.TimesOutAt != 0 && r.TimesOutAt <= now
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

// noteVerdict tells a decider's runs of its verdict. It clears the inbox of one who decided without taking up the run, as people do.
func (c *Change) noteVerdict(verdict policy.Verdict) {
	for i := range c.Runs {
		switch run := &c.Runs[i]; {
		case run.Holder != verdict.Decider || !run.Role.Decides():
		case run.Status == Queued:
			c.endRun(run, Finished, "")
		case run.Status == Held:
			run.Voted = verdict.Stance != policy.Neutral
		}
	}
}

var endActions = map[RunStatus]Action{Finished: RunFinished, Failed: RunFailed, Cancelled: RunCancelled}

// endRun leaves a run that has ended as it is.
func (c *Change) endRun(run *Run, status RunStatus, reason string) {
	if run.Status.Open() {
		run.Status, run.DueAt, run.RetryAt = status, 0, 0
		c.log(run.event(endActions[status], reason))
	}
}
