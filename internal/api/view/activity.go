package view

import (
	"fmt"

	"quorate/internal/api"
	"quorate/internal/task"
)

// Activity returns a journal entry's lines of the trail.
func Activity(entry *task.Entry) []api.Activity {
	actorType := api.TypeOf(entry.Actor)
	if entry.Actor.ID == "" {
		actorType = "system"
	}
	lines := make([]api.Activity, len(entry.Events))
	for i, event := range entry.Events {
		lines[i] = api.Activity{
			Seq: entry.FirstSeq + int64(i), At: entry.At.Time(), Action: string(event.Action),
			ActorType: actorType, ActorID: entry.Actor.ID, Round: event.Round, Details: details(entry, event),
		}
	}
	return lines
}

// Events returns a journal entry's lines as events for other systems.
func Events(entry *task.Entry) []api.Event {
	return each(Activity(entry), func(line api.Activity) api.Event {
		return api.Event{ID: fmt.Sprintf("%s-%d", entry.ID, line.Seq), TaskID: entry.TaskID, WorkflowID: entry.WorkflowID, StepID: entry.StepID, Activity: line}
	})
}

func details(entry *task.Entry, event task.Event) any {
	if event.Action == task.DecisionRecorded {
		return Decision(entry)
	}
	details := api.Details{
		Party: api.PartyOf(event.Who), Role: event.Role, From: event.From, To: event.To, Cause: string(event.Cause), DecisionIDs: event.DecisionIDs,
		Reason: event.Reason, SeatID: event.SeatID, RunID: event.RunID, SessionID: event.SessionID, Handoff: (*api.Handoff)(event.Handoff),
		Failure: failure(event.Failure), Comment: event.Comment, Submission: event.Submission, Revision: event.Revision, Outcome: api.Outcome(event.Outcome),
		ApprovedBy: ids(event.ApprovedBy), Requirement: event.Requirement, Asked: each(event.Asked, api.PartyOf), Groups: event.Groups,
		SentBack: event.SentBack,
	}
	if event.Action == task.TaskMoved {
		details.DecisionIDs = append([]string{}, event.DecisionIDs...)
	}
	return details
}
