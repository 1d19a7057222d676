package engine

import (
	"context"
	"slices"

	"quorate/internal/policy"
	"quorate/internal/task"
	"quorate/internal/workflow"
)

// Names reports whether a task waits for a person of an id to be registered, or the latest version of a workflow asks for one.
func (e *Engine) Names(ctx context.Context, personID string) (named bool, err error) {
	err = Walk(ctx, e.store, task.With(policy.Person(personID)), "", func(Listed) bool { named = true; return false })
	for after, more := "", true; more && !named && err == nil; {
		var latest []workflow.Summary
		latest, more, err = e.store.Workflows(ctx, after, 0)
		for _, summary := range latest {
			flow, err := e.store.Workflow(ctx, summary.ID, summary.Version)
			if err != nil {
				return false, err
			}
			after, named = summary.ID, named || slices.Contains(flow.People(), personID)
		}
	}
	return named, err
}
