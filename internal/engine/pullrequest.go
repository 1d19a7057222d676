package engine

import (
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// FollowPullRequest brings a pull request's task into line with it, and records its reviews as verdicts.
// The workflow is for a task that does not exist yet, and comments has each review's text by its id.
func (e *Engine) FollowPullRequest(ctx context.Context, taskID, workflowID string, follow task.FollowPullRequest, comments map[int64]string) (task.Task, error) {
	done, err := e.Maintain(ctx, taskID, follow)
	if refusal.NotFound.Is(err) && (follow.State == task.Ready || follow.State == task.Merged) {
		if follow.Workflow, err = e.findWorkflow(ctx, workflowID, 0, refusal.Invalid); err == nil {
			done, err = e.Maintain(ctx, taskID, follow)
		}
	}
	for err == nil {
		review := done.UnheardReview()
		if review == nil {
			return done.Task, nil
		}
		reviewer := &Caller{Role: api.UserRole, Subject: review.Person}
		done, err = e.run(ctx, reviewer, taskID, task.HearReview{ID: review.ID, Comment: comments[review.ID]})
	}
	return task.Task{}, err
}

// AsksForOwners reports whether a task's workflow, or the one that it would be created with, needs code owners, and what the task knows of them.
func (e *Engine) AsksForOwners(ctx context.Context, taskID, workflowID string) (bool, *policy.Ownership, error) {
	t, err := e.Load(ctx, taskID)
	if err != nil {
		return false, nil, err
	}
	if t.PullRequest != nil {
		return t.Workflow.AsksForOwners(), t.PullRequest.Ownership, nil
	}
	flow, err := e.findWorkflow(ctx, workflowID, 0, refusal.Invalid)
	return err == nil && flow.AsksForOwners(), nil, err
}

// Verdicts returns, on Quorate's own behalf, those given since a task last came to its first gate.
func (e *Engine) Verdicts(ctx context.Context, t task.Task) ([]api.Decision, error) {
	list, err := e.decisions(ctx, t, false, api.Page{Limit: limits.MaxPageSize})
	since := t.FirstGateRound()
	return slices.DeleteFunc(list.Decisions, func(d api.Decision) bool { return d.Round < since }), err
}
