package engine

import (
	"cmp"
	"context"
	"time"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// migrationTime leaves a request time to answer with its cursor.
const migrationTime = 5 * time.Second

// Migrate brings a page of a workflow's tasks to its latest version. Each task is a commit of its own,
// and repeating a migration does no harm. A dry run applies the same command, and commits nothing.
func (e *Engine) Migrate(ctx context.Context, caller *Caller, workflowID string, dryRun bool, page api.Page) (api.Migration, error) {
	if err := identity.Admins.Check(caller.Caller, "migrate a workflow's tasks"); err != nil {
		return api.Migration{}, err
	}
	latest, err := e.findWorkflow(ctx, workflowID, 0, refusal.NotFound)
	if err != nil {
		return api.Migration{}, err
	}
	after, err := paging.DecodeCursor("migration", page.Cursor)
	if err != nil {
		return api.Migration{}, err
	}
	give := e.run
	if dryRun {
		give = e.try
	}

	report := api.Migration{Version: latest.Version, DryRun: dryRun, Migrated: []string{}, Moved: []api.MigratedMove{}, Released: []string{}, LeftBehind: []api.Straggler{}}
	deadline, remaining := e.env.Now().Add(migrationTime), paging.Size(page, limits.MaxPageSize)
	var failure error
	err = Walk(ctx, e.store, task.List{Kind: task.InWorkflow, Owner: workflowID}, after, func(listed Listed) bool {
		if remaining--; remaining < 0 || e.env.Now().After(deadline) {
			report.More = paging.EncodeCursor("migration", after)
			return false
		}
		after = listed.Position
		if done, err := give(ctx, caller, listed.TaskID, task.Migrate{To: latest}); err == nil && done.WorkflowID == workflowID {
			addToReport(&report, done)
		} else if !refusal.NotFound.Is(err) {
			failure = err
		}
		return failure == nil
	})
	return report, cmp.Or(failure, err)
}

// try returns the change that a command would make.
func (e *Engine) try(ctx context.Context, caller *Caller, taskID string, command task.Command) (*task.Change, error) {
	t, err := e.read(ctx, caller, taskID)
	if err != nil {
		return nil, err
	}
	return task.Apply(t, command, caller.Actor(), e.now(), world{ctx, e, caller})
}

func addToReport(report *api.Migration, c *task.Change) {
	switch {
	case c.WorkflowVersion < report.Version:
		report.LeftBehind = append(report.LeftBehind, api.Straggler{TaskID: c.ID, StepID: c.StepID})
	case c.WorkflowVersion != c.Before.WorkflowVersion:
		report.Migrated = append(report.Migrated, c.ID)
	}
	if c.StepID != c.Before.StepID || c.End != c.Before.End {
		report.Moved = append(report.Moved, api.MigratedMove{TaskID: c.ID, From: c.Before.StepID, To: c.StepID, Outcome: api.Outcome(c.End.Outcome)})
		if c.End.Outcome.Passes() {
			report.Released = append(report.Released, c.ID)
		}
	}
}
