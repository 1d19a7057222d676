package engine

import (
	"context"

	"quorate/internal/api"
	"quorate/internal/audit"
	"quorate/internal/identity"
)

// AuditLog reads a page of the audit log.
func (e *Engine) AuditLog(ctx context.Context, caller *Caller, filter api.AuditFilter, page api.Page) (api.AuditLog, error) {
	if err := identity.Auditors.Check(caller.Caller, "read the audit log"); err != nil {
		return api.AuditLog{}, err
	}
	return audit.Page(ctx, e.store, filter, page)
}

// Report sums up the tasks that ended in a period.
func (e *Engine) Report(ctx context.Context, caller *Caller, filter api.ReportFilter) (api.Report, error) {
	if err := identity.Readers.Check(caller.Caller, "read a report"); err != nil {
		return api.Report{}, err
	}
	return audit.Report(ctx, e.store, filter)
}
