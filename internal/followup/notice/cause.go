// Package notice says who is told of a commit, and in what words. Other systems get the trail's lines as events.
// People get notices, which are written from the task as it stands when they are sent, so nobody is asked for what is no longer needed.
package notice

import (
	"slices"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Topic is a kind of thing that people are told.
type Topic string

// The topics.
const (
	Rejected  Topic = "rejected"
	Released  Topic = "released"
	Escalated Topic = "escalated"
	Reminded  Topic = "reminded"
	Awaited   Topic = "awaited"
	Trouble   Topic = "trouble"
)

// Topics lists them all. Where a commit has several for one person, the first heads the notice.
var Topics = []Topic{Rejected, Released, Escalated, Reminded, Awaited, Trouble}

const maxCommentBytes = 2000

// cause is the part of a journal entry that people may have to hear of. Each person gets one notice of it at most.
type cause struct {
	TaskID       string
	FirstVersion int64
	Actor        policy.Participant
	Events       []task.Event `json:",omitempty"`
	// Awaited are the entries that came to or left the lists of what people and groups are awaited for.
	Awaited []task.Listing `json:",omitempty"`
}

// causeIn reports false for most entries, which concern nobody.
func causeIn(entry *task.Entry) (cause, bool) {
	c := cause{TaskID: entry.TaskID, FirstVersion: entry.FirstVersion, Actor: entry.Actor}
	for _, event := range entry.Events {
		switch {
		case event.Action == task.DecisionRecorded && isHeardRejection(event.Decision):
			c.Events = append(c.Events, task.Event{Action: event.Action, Comment: limits.Shorten(event.Decision.Comment, maxCommentBytes)})
		case event.Action == task.TaskMoved && event.Cause == task.ByHand,
			event.Action == task.TaskEnded && event.Outcome != task.OutcomeCancelled,
			slices.Contains([]task.Action{task.TaskAdmitted, task.TaskReminded, task.TaskEscalated, task.TaskStuck, task.TaskNeedsAttention}, event.Action):
			event.Reason = limits.Shorten(event.Reason, maxCommentBytes)
			c.Events = append(c.Events, event)
		}
	}
	// Those who are awaited for a task that must queue are told when it is admitted.
	if entry.Event(task.TaskQueued) == nil || entry.Event(task.TaskAdmitted) != nil {
		c.Awaited = slices.DeleteFunc(slices.Clone(entry.Relisted), func(l task.Listing) bool {
			return l.List.Kind != task.AwaitPerson && l.List.Kind != task.AwaitGroup
		})
	}
	return c, !entry.Deleted && len(c.Events)+len(c.Awaited) > 0
}

func isHeardRejection(decision *task.Decision) bool {
	return decision != nil && decision.Verdict.Stance == policy.Reject && !decision.NotCounted && !decision.Late
}
