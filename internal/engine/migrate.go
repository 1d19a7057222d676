package engine

import (
	"cmp"
	"context"
	"time"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// migrationTime leaves a request time to answer with its cursor.
const migrationTime = 5 * time.Second

// Migrate brings a page of a workflow's tasks to its latest version. Each task is a commit of its own,
// and repeating a migration does no harm.
func (e *Engine) Migrate(ctx context.Context, caller *Caller, workflowID string, page api.Page) (api.Migration, error) {
	if err := identity.Admins.Check(caller.Caller, "migrate a workflow's tasks"); err != nil {
		return api.Migration{}, err
	}
	latest, err := e.findWorkflow(ctx, workflowID, 0, refusal.NotFound)
	if err != nil {
		return api.Migration{}, err
	}
	after, err := decodeCursor("migration", page.Cursor)
	if err != nil {
		return api.Migration{}, err
	}

	report := api.Migration{Version: latest.Version, Migrated: []string{}, LeftBehind: []api.Straggler{}}
	deadline, remaining := e.env.Now().Add(migrationTime), pageSize(page, limits.MaxPageSize)
	var failure error
	err = e.walk(ctx, task.List{Kind: task.InWorkflow, Owner: workflowID}, after, func(listed Listed) bool {
		if remaining--; remaining < 0 || e.env.Now().After(deadline) {
			report.More = encodeCursor("migration", after)
			return false
		}
		after = listed.Position
		done, err := decide(ctx, e, caller, listed.TaskID, func(c *task.Change) (bool, error) { return c.Migrate(latest) })
		switch {
		case refusal.NotFound.Is(err):
		case err != nil:
			failure = err
		case !done.result:
			report.LeftBehind = append(report.LeftBehind, api.Straggler{TaskID: done.ID, StepID: done.StepID})
		case done.WorkflowVersion != done.Before.WorkflowVersion:
			report.Migrated = append(report.Migrated, done.ID)
		}
		return failure == nil
	})
	return report, cmp.Or(failure, err)
}
