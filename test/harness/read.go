package harness

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

// Task reads a task.
func (a Actor) Task(taskID string) api.Task {
	a.tb.Helper()
	return Must(a.API.Task(a.tb.Context(), taskID))(a.tb)
}

// Snapshot reads why a task waits.
func (a Actor) Snapshot(taskID string) api.Snapshot {
	a.tb.Helper()
	return Must(a.API.Snapshot(a.tb.Context(), taskID))(a.tb)
}

// Tasks reads a whole list of tasks, which may lag.
func (a Actor) Tasks(filter api.TaskFilter) []api.Task {
	a.tb.Helper()
	return allPages(a, func(ctx context.Context, p api.Page) (api.TaskList, error) { return a.API.Tasks(ctx, filter, p) })
}

// Decisions reads the standing verdicts of each step's latest round.
func (a Actor) Decisions(taskID string) []api.Decision {
	a.tb.Helper()
	return a.decisions(taskID, false)
}

// AllDecisions is Decisions with the superseded ones too.
func (a Actor) AllDecisions(taskID string) []api.Decision {
	a.tb.Helper()
	return a.decisions(taskID, true)
}

func (a Actor) decisions(taskID string, superseded bool) []api.Decision {
	a.tb.Helper()
	return allPages(a, func(ctx context.Context, p api.Page) (api.DecisionList, error) {
		return a.API.Decisions(ctx, taskID, superseded, p)
	})
}

// Sessions reads a task's sessions, live and ended.
func (a Actor) Sessions(taskID string) []api.Session {
	a.tb.Helper()
	return allPages(a, func(ctx context.Context, p api.Page) (api.SessionList, error) { return a.API.Sessions(ctx, taskID, p) })
}

// Runs reads the runs of a task's current round.
func (a Actor) Runs(taskID string) []api.Run {
	a.tb.Helper()
	return allPages(a, func(ctx context.Context, p api.Page) (api.RunList, error) { return a.API.Runs(ctx, taskID, p) })
}

// Inbox reads the actor's open runs, which may lag.
func (a Actor) Inbox() []api.Run {
	a.tb.Helper()
	return allPages(a, a.API.Inbox)
}

// Line is a line of the audit trail with its details decoded: into Decision for a verdict, and otherwise into Details.
type Line struct {
	api.Activity
	Details  api.Details
	Decision api.Decision
}

// Activity reads a task's audit trail: all of it, or the lines with these actions.
func (a Actor) Activity(taskID string, actions ...string) (lines []Line) {
	a.tb.Helper()
	for _, activity := range allPages(a, func(ctx context.Context, p api.Page) (api.ActivityList, error) { return a.API.Activity(ctx, taskID, p) }) {
		line := Line{Activity: activity}
		var details any = &line.Details
		if line.Action == "task_decision_recorded" {
			details = &line.Decision
		}
		require.NoError(a.tb, json.Unmarshal(Must(json.Marshal(activity.Details))(a.tb), details))
		if len(actions) == 0 || slices.Contains(actions, line.Action) {
			lines = append(lines, line)
		}
	}
	return lines
}

// Moves spells each of a task's moves as "review > work (quorum)".
func (a Actor) Moves(taskID string) []string {
	a.tb.Helper()
	return Map(a.Activity(taskID, "task_moved"), func(l Line) string {
		return l.Details.From + " > " + l.Details.To + " (" + l.Details.Cause + ")"
	})
}

func allPages[L api.List[T], T any](a Actor, fetch func(context.Context, api.Page) (L, error)) (all []T) {
	a.tb.Helper()
	for page, err := range client.Pages(0, func(p api.Page) (L, error) { return fetch(a.tb.Context(), p) }) {
		require.NoError(a.tb, err)
		all = append(all, page.Items()...)
	}
	return all
}

// Map picks one thing from each item, for a short assertion about a list.
func Map[T, U any](items []T, pick func(T) U) (picked []U) {
	for _, item := range items {
		picked = append(picked, pick(item))
	}
	return picked
}
