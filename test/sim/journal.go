package sim

import (
	"cmp"

	"quorate/internal/api"
	"quorate/internal/followup"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/task"
	"quorate/test/sim/audit"
)

// report puts a journal entry in the trace, and counts the situations that it shows. The auditor has yet to see it.
func (w *world) report(request *audit.Request, item table.Item) {
	if item.Signal == followup.SignalRecheck {
		return
	}
	entry, err := new(store.Store).EntryIn(item)
	if err != nil {
		panic(err)
	}
	if entry.Unsettled {
		w.trace.count("unsettled gate")
	}
	opener := "a follow-up"
	if entry.Actor.ID != "" {
		opener = string(request.Kind)
	}
	for _, event := range entry.Events {
		if event.Decision != nil && event.Decision.Late {
			w.trace.count(whyLate(request, event, w.auditor.Head(entry.TaskID)))
		}
		if event.Decision != nil && !event.Decision.NotCounted && len(event.Decision.Verdict.Groups) > 0 {
			w.trace.count("verdict of a group's member")
		}
		if event.Cause == task.ByQuorum {
			w.trace.count("gate opened by " + opener)
		}
		w.trace.count(string(event.Action))
		if detail := cmp.Or(string(event.Cause), string(event.Outcome), event.Reason); detail != "" && event.Action != task.TaskEdited {
			w.trace.count(string(event.Action) + " " + detail)
		}
		w.trace.note("  journal", "%s v%d round %d by #%d %s: %s %s %s %s>%s %s%s %s %s%s", entry.TaskID, entry.Version, event.Round, request.Number, entry.Actor.ID,
			event.Action, event.Who.ID, event.Role, event.From, event.To, event.Cause, event.Outcome, event.Reason, event.RunID, event.SessionID)
	}
}

func whyLate(request *audit.Request, verdict task.Event, head *task.Head) string {
	switch {
	case head == nil || verdict.Round == head.Round:
		return "verdict that lost its seat"
	case request.Body.(api.Verdict).Round == 0 && request.Caller.Grant == nil:
		return "verdict overtaken by a move"
	case verdict.Decision.StepID == head.StepID:
		return "verdict on an earlier round of the same step"
	default:
		return "verdict on an earlier step"
	}
}
