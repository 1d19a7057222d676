package task_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"quorate/internal/policy"
	"quorate/internal/task"
)

// tell says what a change did that a person would care about. Runs, seats and the rest are left to "show".
func (s *script) tell(c *task.Change) {
	prefix := ""
	if c.ID != s.current {
		prefix = "task " + c.ID + ": "
	}
	ended := slices.DeleteFunc(slices.Clone(c.Entry.Events), func(e task.Event) bool { return e.Action != task.SessionEnded })
	for _, event := range c.Entry.Events {
		if text := describe(c, event); text != "" && (event.Action != task.SessionEnded || len(ended) <= maxListed) {
			s.say("%s%s", prefix, text)
		}
	}
	if len(ended) > maxListed {
		s.say("%s%d sessions end", prefix, len(ended))
	}
}

func describe(c *task.Change, e task.Event) string {
	switch e.Action {
	case task.DecisionRecorded:
		if why := c.Receipt.NotCounted; why != "" {
			return fmt.Sprintf("%s is not counted: %s", spell(e.Decision.Verdict.Decider), why)
		}
	case task.DecisionSetAside:
		return fmt.Sprintf("%s's approval is set aside: %s", spell(e.Who), e.Reason)
	case task.TaskMoved:
		return fmt.Sprintf("%s > %s (%s)", e.From, e.To, e.Cause)
	case task.TaskEnded:
		return describeEnd(e)
	case task.TaskAdmitted:
		return "admitted to " + e.To
	case task.ParticipantAdded:
		if e.Reason == string(policy.Auto) {
			return fmt.Sprintf("%s is cast as %s", spell(e.Who), e.Role)
		}
	case task.SessionEnded:
		return fmt.Sprintf("%s's session ends: %s", spell(e.Who), cmp.Or(e.Reason, e.To))
	case task.TaskReminded:
		return "reminds " + listOrNone(names(e.Asked, e.Groups))
	case task.TaskEscalated:
		return fmt.Sprintf("escalates %s to %s", e.Requirement, listOrNone(names(e.Asked, e.Groups)))
	}
	return ""
}

func describeEnd(e task.Event) string {
	text := "ends " + string(e.Outcome)
	if e.Revision != "" {
		text += ", revision " + e.Revision
	}
	if len(e.ApprovedBy) > 0 {
		text += ", approved by " + listOrNone(names(e.ApprovedBy, nil))
	}
	return text
}

// whereItStands is the last line of a block, such as "review, round 2: waits for ada; needs attention: no_verdict ada".
func (s *script) whereItStands(t task.Task) string {
	if !t.Exists() {
		return "deleted"
	}
	status := t.Status(s.now)
	var parts, awaited, turns, attention []string
	add := func(condition bool, text string) {
		if condition {
			parts = append(parts, text)
		}
	}
	for _, member := range status.Awaited {
		awaited = append(awaited, spell(member.Participant))
	}
	for _, run := range t.Runs {
		if run.Status.Open() && !slices.Contains(awaited, spell(run.Holder)) {
			turns = append(turns, spell(run.Holder))
		}
	}
	for _, each := range status.Attention {
		attention = append(attention, strings.TrimSpace(string(each.Code)+" "+spell(each.Participant)))
	}
	awaited = slices.Concat(slices.Compact(awaited), names(nil, status.AwaitedGroups))

	add(t.Ended(), string(t.End.Outcome))
	add(t.Queued(), "queued")
	add(status.State == policy.Stuck, "stuck: "+string(status.StuckReason()))
	add(len(awaited) > 0, "waits for "+listOrNone(awaited))
	add(len(turns) > 0, "turn of "+listOrNone(turns))
	add(status.AwaitsAuthor, "waits for its author")
	add(len(attention) > 0, "needs attention: "+listOrNone(attention))
	add(len(parts) == 0, "rests")
	return fmt.Sprintf("%s, round %d: %s", cmp.Or(t.StepID, "no step"), t.Round, strings.Join(parts, "; "))
}

// views are what "show" can show.
var views = map[string]func(*script, task.Task) []string{
	"authors": func(_ *script, t task.Task) []string { return names(t.Authors, nil) },
	"seats": func(_ *script, t task.Task) []string {
		return each(t.Seats(), func(seat policy.Seat) string {
			text := fmt.Sprintf("%s %s (%s)", seat.Role, spell(seat.Holder), seat.Provenance)
			if seat.Role.Decides() && !seat.DecisionRequired {
				text += " with no vote"
			}
			return text
		})
	},
	"runs": func(_ *script, t task.Task) []string {
		return each(t.Runs, func(run task.Run) string { return fmt.Sprintf("%s %s %s", run.Role, spell(run.Holder), run.Status) })
	},
	"tries": func(s *script, t task.Task) []string {
		return each(t.Runs, func(run task.Run) string {
			text := fmt.Sprintf("%s %s after %d failed (%s)", spell(run.Holder), run.Status, run.Failures, cmp.Or(run.Failure.Cause, "none"))
			if run.Paused() {
				text += " and paused for " + run.RetryAt.Sub(s.now).Round(time.Second).String()
			}
			return text
		})
	},
	"sessions": func(_ *script, t task.Task) []string {
		return each(t.Sessions, func(session task.Session) string { return spell(session.Holder) + " " + string(session.State) })
	},
	"ended-sessions": func(s *script, t task.Task) []string {
		return each(s.tasks[t.ID].filed, func(session task.Session) string { return spell(session.Holder) })
	},
	"verdicts": func(s *script, t task.Task) []string {
		return each(t.Ballots, func(ballot task.Ballot) string {
			entry := s.tasks[t.ID].journal[ballot.Version]
			return fmt.Sprintf("%s %s as %s", spell(entry.Actor), entry.Event(task.DecisionRecorded).Decision.Word, ballot.Verdict.Role)
		})
	},
	"guards": func(_ *script, t task.Task) []string {
		return each(t.Tallies(t.Results()), func(g task.Tally) string {
			return fmt.Sprintf("to %s %d/%d %s", g.TargetStepID, g.Received, g.Required, cmp.Or(g.Reason, "met"))
		})
	},
	"requirements": func(_ *script, t task.Task) (all []string) {
		t.Results()[0].Each(func(r *policy.Result) {
			switch {
			case r.Name == "":
			case r.Skipped:
				all = append(all, r.Name+" skipped")
			case r.Reason.Stuck():
				all = append(all, r.Name+" unmeetable")
			default:
				all = append(all, fmt.Sprintf("%s %d/%d", r.Name, r.Received, r.Required))
			}
		})
		return all
	},
	"submission": func(s *script, t task.Task) []string {
		texts, _ := s.Texts(t.Head, t.Submission.Texts) // The script's world cannot fail.
		return append([]string{fmt.Sprint("number ", t.Submission.Number)}, describeTexts(texts)...)
	},
	"work": func(s *script, t task.Task) []string {
		texts, _ := s.Texts(t.Head, t.TextVersions)
		return describeTexts(texts)
	},
	"feedback": (*script).feedback,
}

func describeTexts(texts task.Texts) []string {
	parts := []string{fmt.Sprintf("%q", texts.Title)}
	if texts.Description != "" {
		parts = append(parts, fmt.Sprintf("%q", texts.Description))
	}
	if texts.Handoff.Revision != "" {
		parts = append(parts, "revision "+texts.Handoff.Revision)
	}
	return parts
}

func (s *script) feedback(t task.Task) []string {
	r := s.tasks[t.ID]
	round := r.rounds[t.FeedbackRound]
	feedback := each(round.Rejections(), func(version int64) string {
		entry := r.journal[version]
		return fmt.Sprintf("%s %q", spell(entry.Actor), entry.Event(task.DecisionRecorded).Decision.Comment)
	})
	if entry, found := r.journal[t.SentBackVersion]; found {
		feedback = append(feedback, fmt.Sprintf("%s %q", spell(entry.Actor), entry.Event(task.TaskMoved).Reason))
	}
	return feedback
}

func names(participants []policy.Participant, groups []string) []string {
	return append(each(participants, spell), each(groups, func(id string) string { return "group " + id })...)
}

func each[T any](items []T, word func(T) string) (words []string) {
	for _, item := range items {
		words = append(words, word(item))
	}
	return words
}

const maxListed = 8

func listOrNone(items []string) string {
	if len(items) > maxListed {
		return fmt.Sprintf("%s and %d more", items[0], len(items)-1)
	}
	return cmp.Or(strings.Join(items, ", "), "none")
}
