package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// Approve records an approval.
func (c Client) Approve(ctx context.Context, id string, in api.Approval) (api.Recorded, error) {
	return call[api.Recorded](ctx, c, http.MethodPost, path("tasks", id, "approve"), in)
}

// RequestChanges records a rejection.
func (c Client) RequestChanges(ctx context.Context, id string, in api.ChangeRequest) (api.Recorded, error) {
	return call[api.Recorded](ctx, c, http.MethodPost, path("tasks", id, "request-changes"), in)
}

// Decide records a verdict in any word.
func (c Client) Decide(ctx context.Context, id string, in api.Verdict) (api.Recorded, error) {
	return call[api.Recorded](ctx, c, http.MethodPost, path("tasks", id, "decisions"), in)
}

// Snapshot reads why a task waits.
func (c Client) Snapshot(ctx context.Context, id string) (api.Snapshot, error) {
	return call[api.Snapshot](ctx, c, http.MethodGet, path("tasks", id, "quorum"), nil)
}

// Decisions reads a page of a task's verdicts.
func (c Client) Decisions(ctx context.Context, id string, superseded bool, page api.Page) (api.DecisionList, error) {
	return call[api.DecisionList](ctx, c, http.MethodGet, path("tasks", id, "decisions")+query(page, "include", when(superseded, "superseded")), nil)
}

// LastJudged reads the latest submission on which the caller gave a verdict.
func (c Client) LastJudged(ctx context.Context, id string) (api.LastJudged, error) {
	return call[api.LastJudged](ctx, c, http.MethodGet, path("tasks", id, "last-judged"), nil)
}

// Activity reads a page of a task's audit trail.
func (c Client) Activity(ctx context.Context, id string, page api.Page) (api.ActivityList, error) {
	return call[api.ActivityList](ctx, c, http.MethodGet, path("tasks", id, "activity")+query(page), nil)
}

// RecentActivity reads a page of a task's audit trail, newest first.
func (c Client) RecentActivity(ctx context.Context, id string, page api.Page) (api.ActivityList, error) {
	return call[api.ActivityList](ctx, c, http.MethodGet, path("tasks", id, "activity")+query(page, "order", "newest"), nil)
}
