package engine

import (
	"context"
	"slices"

	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// Names reports whether a task waits for a person of an id to be registered, or a workflow asks for one.
// Every version counts, since a task keeps its own until it is migrated, and an ended one can be reopened.
func (e *Engine) Names(ctx context.Context, personID string) (named bool, err error) {
	err = Walk(ctx, e.store, task.With(policy.Person(personID)), "", func(Listed) bool { named = true; return false })
	for after, more := "", true; more && !named && err == nil; {
		var latest []workflow.Summary
		latest, more, err = e.store.Workflows(ctx, after, 0)
		for _, summary := range latest {
			after = summary.ID
			for version := summary.Version; version > 0 && !named; version-- {
				flow, err := e.store.Workflow(ctx, summary.ID, version)
				if err != nil {
					return false, err
				}
				named = flow != nil && slices.Contains(flow.People(), personID)
			}
		}
	}
	return named, err
}
