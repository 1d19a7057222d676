package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// Audit reads a page of the audit log.
func (c Client) Audit(ctx context.Context, f api.AuditFilter, page api.Page) (api.AuditLog, error) {
	return call[api.AuditLog](ctx, c, http.MethodGet, "/audit"+query(page, "since", f.Since, "until", f.Until, "action", f.Action, "actor", f.Actor), nil)
}

// Report sums up the tasks that ended in a period.
func (c Client) Report(ctx context.Context, f api.ReportFilter) (api.Report, error) {
	return call[api.Report](ctx, c, http.MethodGet, "/reports"+query(api.Page{}, "since", f.Since, "until", f.Until, "workflow_id", f.WorkflowID), nil)
}
