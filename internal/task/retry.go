package task

import (
	"slices"
	"time"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// MaxTries is how many times a run may fail before it needs a person.
const MaxTries = 3

// retryPauses follow a run's first and second failure.
var retryPauses = [MaxTries - 1]time.Duration{10 * time.Second, time.Minute}

// Failure is why a try failed. It has no free text, since a command's output may hold secrets.
type Failure struct {
	Cause    FailureCause `cbor:"1,keyasint"`
	ExitCode int          `cbor:"2,keyasint,omitempty"`
	Signal   int          `cbor:"3,keyasint,omitempty"`
}

// FailureCause is a kind of failure.
type FailureCause string

// The causes of failure. A worker may report any but the last.
const (
	ExitedWithCode FailureCause = "exit_code"
	EndedBySignal  FailureCause = "signal"
	TimedOut       FailureCause = "timeout"
	CannotStart    FailureCause = "cannot_start"
	BadHandoff     FailureCause = "bad_handoff"
	BadRevision    FailureCause = "bad_revision"
	GitFailed      FailureCause = "git"
	UnknownCause   FailureCause = "unknown"
	LeaseExpired   FailureCause = "lease_expired"
)

var reportableCauses = []FailureCause{ExitedWithCode, EndedBySignal, TimedOut, CannotStart, BadHandoff, BadRevision, GitFailed, UnknownCause}

func (f Failure) check() error {
	goesWith := func(number int, cause FailureCause) bool {
		return f.Cause == cause && number >= 1 && number <= 255 || f.Cause != cause && number == 0
	}
	switch {
	case !slices.Contains(reportableCauses, f.Cause):
		return refusal.Invalid.Errorf("a failure's cause must be one of %v, not %.40q", reportableCauses, f.Cause)
	case !goesWith(f.ExitCode, ExitedWithCode) || !goesWith(f.Signal, EndedBySignal):
		return refusal.Invalid.Errorf("the causes exit_code and signal each need the field of that name, from 1 to 255, and no other cause takes either")
	}
	return nil
}

// failTry ends a held run's try. The run fails with it if that was its last, or if it has given the verdict that it was for.
func (c *Change) failTry(run *Run, failure Failure) {
	run.Failures, run.Failure, run.DueAt = run.Failures+1, failure, 0
	event := run.event(RunFailed, string(failure.Cause))
	switch event.Failure = failure; {
	case run.Failures >= MaxTries || run.Voted:
		run.Status = Failed
	case failure.Cause == LeaseExpired: // The lease was pause enough.
		run.Status, run.RequeuedAt, event.Action = Queued, c.now, RunQueued
	default:
		run.Status, run.RetryAt, event.Action = Queued, c.now.Add(retryPauses[run.Failures-1]), RunPaused
	}
	c.log(event)
	c.restSession(run.Holder)
}

// requeue lets an open run be claimed from now on.
func (c *Change) requeue(run *Run, reason string) {
	run.Status, run.RequeuedAt, run.RetryAt, run.DueAt = Queued, c.now, 0, 0
	c.log(run.event(RunQueued, reason))
}

// askAgain gives a member a run that can be claimed now, with all its tries, unless it is taking a turn.
func (c *Change) askAgain(member policy.Member) {
	if run := c.Runs.Last(member); run != nil && run.Paused() {
		run.Failures, run.Failure = 0, Failure{}
		c.requeue(run, "requested")
		return
	}
	c.queueRun(member, "requested")
}

// WakeFailed asks an agent again for each of its runs that has failed, or waits to be tried again.
type WakeFailed struct{ Agent policy.Participant }

var _ Command = WakeFailed{}

func (w WakeFailed) apply(c *Change) error {
	for _, member := range c.FailedTurns(w.Agent) {
		c.askAgain(member)
	}
	return nil
}

// FailedTurns returns the roles in which WakeFailed would wake an agent.
func (t Task) FailedTurns(agent policy.Participant) (members []policy.Member) {
	for i := range t.Runs {
		run := &t.Runs[i]
		failed := run.Paused() || run.Status == Failed && t.stillWanted(run)
		if run.Holder == agent && failed && t.Runs.Last(run.Member()) == run && t.MayWake(agent) == nil {
			members = append(members, run.Member())
		}
	}
	return members
}
