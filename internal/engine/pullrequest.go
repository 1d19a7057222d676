package engine

import (
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/task"
)

// FollowPullRequest brings a pull request's task into line with it, and records its reviews as verdicts.
// The workflow is for a task that does not exist yet, and textOf is asked for a review's text as that is recorded.
func (e *Engine) FollowPullRequest(ctx context.Context, taskID, workflowID string, follow task.FollowPullRequest, textOf func(reviewID int64) (string, error)) (task.Task, error) {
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
		var text string
		if text, err = textOf(review.ID); err != nil {
			break
		}
		reviewer := &Caller{Role: api.UserRole, Subject: review.Person}
		done, err = e.run(ctx, reviewer, taskID, task.HearReview{ID: review.ID, Comment: text})
	}
	return task.Task{}, err
}

// AsksForOwners reports whether a task's workflow, or the one that it would be created with, needs code owners.
func (e *Engine) AsksForOwners(ctx context.Context, taskID, workflowID string) (bool, error) {
	t, err := e.Load(ctx, taskID)
	if err != nil {
		return false, err
	}
	if t.PullRequest != nil {
		return t.Workflow.AsksForOwners(), nil
	}
	flow, err := e.findWorkflow(ctx, workflowID, 0, refusal.Invalid)
	return err == nil && flow.AsksForOwners(), err
}

// Verdicts returns, on Quorate's own behalf, those given since a task last came to its first gate.
func (e *Engine) Verdicts(ctx context.Context, t task.Task) ([]api.Decision, error) {
	list, err := e.decisions(ctx, t, false, api.Page{Limit: limits.MaxPageSize})
	since := t.FirstGateRound()
	return slices.DeleteFunc(list.Decisions, func(d api.Decision) bool { return d.Round < since }), err
}
