package task

import (
	"math"
	"time"

	"quorate/internal/policy"
)

// UnclaimedAfter is how long an agent may leave a turn untaken before a person is told.
const UnclaimedAfter = 15 * time.Minute

const never Instant = math.MaxInt64

// after returns when the round will be this old, or never for 0.
func (h *Head) after(d time.Duration) Instant {
	if d <= 0 {
		return never
	}
	return h.RoundStartedAt.Add(d)
}

func (t Task) overdueAt() Instant {
	return t.after(time.Duration(t.Step.OverdueSeconds * float64(time.Second)))
}

func (t Task) remindAt() Instant {
	if t.Step.Gate == nil {
		return never
	}
	return t.after(t.Step.Gate.RemindAfter)
}

// scheduleSweep leaves an appointment that is early enough as it is, since moving it costs two writes and most tasks move on before it comes.
func (t Task) scheduleSweep(status Status) {
	due := t.dueAt(status)
	if t.SweepAt > t.UpdatedAt && t.underWay() {
		due = min(due, t.SweepAt)
	}
	if t.SweepAt = due; due == never {
		t.SweepAt = 0
	}
}

// dueAt returns when the sweep next has something to do.
func (t Task) dueAt(status Status) Instant {
	if t.Unsettled || len(t.UnfiledSessions) > 0 {
		return 1
	}
	due := never
	expect := func(at Instant) {
		if at > t.UpdatedAt {
			due = min(due, at)
		}
	}
	if !t.Ended() {
		expect(t.overdueAt())
		expect(t.remindAt())
		expect(t.pushOverdueAt())
		for _, after := range t.Gating.EscalatesAfter {
			expect(t.after(after))
		}
	}
	for _, turn := range status.untaken {
		expect(turn.since.Add(UnclaimedAfter))
	}
	for i := range t.Runs {
		if run := &t.Runs[i]; run.Status == Held {
			due = min(due, run.DueAt)
		} else if run.Paused() {
			due = min(due, run.RetryAt)
		}
	}
	return due
}

// cameSinceLastCommit reports whether this is the first commit at or after a moment of the round.
func (c *Change) cameSinceLastCommit(at Instant) bool {
	return c.Before.UpdatedAt < at && at <= c.now
}

// logTimers records the reminder and the escalations whose time has come.
func (c *Change) logTimers(status Status) {
	if c.Step.Gate == nil || c.Ended() {
		return
	}
	if c.cameSinceLastCommit(c.remindAt()) {
		reminder := Event{Action: TaskReminded, Groups: status.AwaitedGroups}
		for _, member := range status.Awaited {
			reminder.Asked = including(reminder.Asked, member.Participant)
		}
		c.log(reminder)
	}
	for i := range status.Results {
		status.Results[i].EachUnmet(func(leaf *policy.Result) {
			if escalation := leaf.Escalation; escalation != nil && c.cameSinceLastCommit(c.after(escalation.After)) {
				event := Event{Action: TaskEscalated, Requirement: leaf.Name, Groups: escalation.Panel.Groups}
				for member := range escalation.Panel.Named() {
					event.Asked = append(event.Asked, member.Participant)
				}
				c.log(event)
			}
		})
	}
}
