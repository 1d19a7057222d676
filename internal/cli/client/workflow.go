package client

import (
	"context"
	"net/http"
	"strconv"

	"quorate/internal/api"
)

// PushWorkflows sends a workflow file.
func (c Client) PushWorkflows(ctx context.Context, file []byte, dryRun, force bool) (api.Pushed, error) {
	return call[api.Pushed](ctx, c, http.MethodPost, "/workflows"+query(api.Page{}, "dry_run", when(dryRun, "true"), "force", when(force, "true")), file)
}

// Workflows reads a page of workflows.
func (c Client) Workflows(ctx context.Context, page api.Page) (api.WorkflowList, error) {
	return call[api.WorkflowList](ctx, c, http.MethodGet, "/workflows"+query(page), nil)
}

// Workflow reads a version of a workflow, or for version 0 its latest.
func (c Client) Workflow(ctx context.Context, id string, version int) (api.Workflow, error) {
	reply, err := call[api.WorkflowReply](ctx, c, http.MethodGet, path("workflows", id)+query(api.Page{}, "version", when(version != 0, strconv.Itoa(version))), nil)
	return reply.Workflow, err
}

// WorkflowSource reads the file of a version of a workflow, or for version 0 of its latest.
func (c Client) WorkflowSource(ctx context.Context, id string, version int) ([]byte, error) {
	return call[[]byte](ctx, c, http.MethodGet, path("workflows", id, "source")+query(api.Page{}, "version", when(version != 0, strconv.Itoa(version))), nil)
}

// Migrate brings a page of a workflow's tasks to its latest version.
func (c Client) Migrate(ctx context.Context, id string, dryRun bool, page api.Page) (api.Migration, error) {
	return call[api.Migration](ctx, c, http.MethodPost, path("workflows", id, "migrate")+query(page, "dry_run", when(dryRun, "true")), nil)
}
