package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
)

func auditLog(r *Router) {
	type auditQuery struct {
		api.AuditFilter
		api.Page
	}
	handle(r, op{"GET /audit", "listAudit", "Read the audit log, oldest first", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *auditQuery) (api.AuditLog, error) {
			return r.Engine.AuditLog(ctx, caller, in.AuditFilter, in.Page)
		})
	handle(r, op{"GET /reports", "getReport", "Sum up the tasks that ended in a period", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *api.ReportFilter) (api.Report, error) {
			return r.Engine.Report(ctx, caller, *in)
		})
}
