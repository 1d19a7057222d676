package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// RecordDecision is the routes that record a verdict.
func RecordDecision(r *Router) {
	r.function = "recordDecision"
	handle(r, op{"POST /tasks/{id}/approve", "approve", "Approve a task", http.StatusCreated},
		func(ctx context.Context, caller *engine.Caller, in *byIDWithOptional[api.Approval]) (api.Recorded, error) {
			body := orZero(in.Body)
			return r.Engine.Record(ctx, caller, in.ID, task.Approve(body.Comment, task.Judged(body.InRound)))
		})
	handle(r, op{"POST /tasks/{id}/request-changes", "requestChanges", "Reject a task, with the reason", http.StatusCreated},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.ChangeRequest]) (api.Recorded, error) {
			return r.Engine.Record(ctx, caller, in.ID, task.Decide(policy.ChangesRequested, in.Body.Comment, task.Judged(in.Body.InRound)))
		})
	handle(r, op{"POST /tasks/{id}/decisions", "decide", "Record a verdict in any word", http.StatusCreated},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.Verdict]) (api.Recorded, error) {
			return r.Engine.Record(ctx, caller, in.ID, task.Decide(in.Body.Decision, in.Body.Comment, task.Judged(in.Body.InRound)))
		})
}

// QuorumSnapshot is the route that says why a task waits.
func QuorumSnapshot(r *Router) {
	r.function = "quorumSnapshot"
	handle(r, op{"GET /tasks/{id}/quorum", "getQuorum", "See whether a task waits, for whom, and why", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *ByID) (api.Snapshot, error) {
			return r.Engine.Snapshot(ctx, caller, in.ID)
		})
}

func history(r *Router) {
	type decisionsQuery struct {
		ByID
		api.Page
		Include string `query:"include" enum:"superseded"`
	}
	handle(r, op{"GET /tasks/{id}/decisions", "listDecisions", "List the verdicts of each step's latest round", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *decisionsQuery) (api.DecisionList, error) {
			return r.Engine.Decisions(ctx, caller, in.ID, in.Include != "", in.Page)
		})
	handle(r, op{"GET /tasks/{id}/last-judged", "getLastJudged", "Read the latest submission that you gave a verdict on", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *ByID) (api.LastJudged, error) {
			return r.Engine.LastJudged(ctx, caller, in.ID)
		})
	type activityQuery struct {
		ByID
		api.Page
		Order string `query:"order" enum:"oldest,newest" doc:"Which end comes first; oldest by default."`
	}
	handle(r, op{"GET /tasks/{id}/activity", "listActivity", "List a task's audit trail", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *activityQuery) (api.ActivityList, error) {
			if in.Order == "newest" {
				return r.Engine.RecentActivity(ctx, caller, in.ID, in.Page)
			}
			return r.Engine.Activity(ctx, caller, in.ID, in.Page)
		})
}
