package stories

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/test/harness"
)

func auditLog(t *testing.T, w harness.Actor, filter api.AuditFilter, size int) []api.AuditEntry {
	return harness.Must(client.All(t.Context(), func(ctx context.Context, page api.Page) (api.AuditLog, error) {
		page.Limit = size
		return w.API.Audit(ctx, filter, page)
	}))(t)
}

func TestAnAdminWhoCoversTheirTracksCanBeFollowedInTheLog(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		mallory := w.Key(api.AdminRole, "mallory")
		flow := harness.NewWorld(t, mallory.API).Push("{id: weak, steps: [{id: work}, {id: review, gate: {require: [{people: [cto]}]}}, {id: done}]}")
		forged := harness.Must(mallory.API.CreateKey(t.Context(), api.NewKey{Role: api.UserRole, Subject: "cto"}))(t)
		mallory.Create(harness.ID("t"), harness.On(flow), harness.At("review"), func(task *api.NewTask) { task.Handoff.Revision = "bad" })
		assert.Equal(t, forged.ID, w.As(forged.Secret).Approve("t").Decision.KeyID)
		require.NoError(t, mallory.API.RevokeKey(t.Context(), forged.ID))
		require.NoError(t, mallory.API.DeleteTask(t.Context(), "t"))

		w.Await("the end is in the log", func() bool { return len(auditLog(t, w.Actor, api.AuditFilter{Action: "task_ended"}, 100)) > 0 })
		log := auditLog(t, w.Actor, api.AuditFilter{}, 2)[2:]
		require.Equal(t, []string{"mallory workflow_pushed", "mallory key_created", "cto task_ended", "mallory key_revoked", "mallory task_deleted"},
			harness.Map(log, func(e api.AuditEntry) string { return e.ActorID + " " + e.Action }))
		assert.Equal(t, api.AuditDetails{ID: forged.ID, Role: api.UserRole, Subject: "cto"}, log[1].Details)
		assert.Equal(t, api.AuditDetails{
			Title: "Add rate limiting", WorkflowID: "weak", WorkflowVersion: 1, Outcome: api.OutcomeReleased, Revision: "bad",
			ApprovedBy: []string{"cto"}, Approvals: []api.AuditApproval{{Party: harness.Party("@cto"), KeyID: forged.ID}},
		}, log[2].Details)
		assert.Len(t, auditLog(t, w.Actor, api.AuditFilter{Actor: "mallory"}, 100), 4)
		keys := harness.Must(client.All(t.Context(), w.API.Keys))(t)
		assert.True(t, slices.ContainsFunc(keys, func(key api.Key) bool { return key.ID == forged.ID && !key.RevokedAt.IsZero() }))
	})
}

func TestLoweringOneTasksBarIsLogged(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada", "bob")
		flow := w.Push("{id: w, steps: [{id: work}, {id: review, gate: {require: [{agents: [ada, bob]}]}}, {id: done}]}")
		w.Create(harness.ID("t"), harness.On(flow), harness.At("review"))
		w.Unseat("t", "reviewer", "bob")
		w.Push("{id: w, steps: [{id: work}, {id: review, gate: {require: [{agents: [ada]}]}}, {id: done}]}")
		w.Await("the task is listed, and so migrated", func() bool {
			harness.Must(w.API.Migrate(t.Context(), "w", false, api.Page{}))(t)
			return w.Task("t").WorkflowVersion == 2
		})

		log := slices.DeleteFunc(auditLog(t, w.Actor, api.AuditFilter{}, 100), func(e api.AuditEntry) bool { return e.TaskID != "t" })
		require.Equal(t, []string{"seat_removed", "task_migrated"}, harness.Map(log, func(e api.AuditEntry) string { return e.Action }))
		assert.Equal(t, "bob", log[0].Details.ID)
		assert.Equal(t, 2, log[1].Details.WorkflowVersion)
	})
}

func TestAnEndIsRecordedOnceThoughItsTaskIsDeletedBeforeTheStreamComes(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Create(harness.ID("t"), harness.At("review"))
		w.Move("t", "done")
		require.NoError(t, w.API.DeleteTask(t.Context(), "t"))
		changes := w.TakeChanges()
		slices.Reverse(changes)
		require.Empty(t, w.DeliverChanges(slices.Concat(changes, changes)))

		log := auditLog(t, w.Actor, api.AuditFilter{Actor: "admin"}, 100)
		require.Equal(t, []string{"task_overridden", "task_ended", "task_deleted"}, harness.Map(log, func(e api.AuditEntry) string { return e.Action }))
		assert.Equal(t, "The story needs it.", log[0].Details.Reason)
		assert.Equal(t, "admin", log[1].Details.OverriddenBy)
	})
}

func TestAReportFindsTheRubberStampAndKeepsToItsPeriod(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Clock.Advance(time.Until(time.Date(2026, time.December, 31, 9, 0, 0, 0, time.UTC)))
		w.Agents("dev", "stamp")
		dev, stamp, maya := w.Worker("dev"), w.Worker("stamp"), w.Person("maya")
		for _, id := range []string{"december", "january"} {
			w.Create(harness.ID(id), harness.Assignee("dev"), harness.Reviewers("stamp"), harness.Approvers("@maya"))
			dev.Claim(id).HandOff("a")
			stamp.Claim(id).Approve(id)
			w.Clock.Advance(time.Hour)
			maya.RequestChanges(id, "It leaks.")
			dev.Claim(id).HandOff("b")
			stamp.Claim(id).Approve(id)
			w.Clock.Advance(3 * time.Hour)
			harness.Must(maya.API.Approve(t.Context(), id, api.Approval{Revision: "b"}))(t)
			w.Clock.Advance(20 * time.Hour)
		}
		w.Deliver()

		report := harness.Must(w.API.Report(t.Context(), api.ReportFilter{Since: "2026-12-01", Until: "2026-12-31"}))(t)
		assert.Equal(t, api.Tally{Ended: 1, Released: 1}, report.Tally)
		assert.Equal(t, api.SentBack{Times: 1, Tasks: 1, Share: 1}, report.SentBack)
		assert.InDelta(t, 4, report.TimeToRelease.MedianSeconds/3600, 0.2)
		assert.Equal(t, []string{"maya: 2 verdicts, 0.5 approved, 2h, 0 overturned", "stamp: 2 verdicts, 1 approved, 0h, 0.5 overturned"}, harness.Map(report.Reviewers, func(r api.ReviewerReport) string {
			return fmt.Sprintf("%s: %d verdicts, %g approved, %.0fh, %g overturned", r.ID, r.Verdicts, r.ApprovalShare, r.TimeToDecide.MedianSeconds/3600, r.OverturnedShare)
		}))
		days := harness.Must(w.API.Report(t.Context(), api.ReportFilter{}))(t).Days
		require.Len(t, days, 2)
		assert.Equal(t, api.DayReport{Date: "2026-12-31", Figures: report.Figures}, days[0])
		assert.Zero(t, harness.Must(w.API.Report(t.Context(), api.ReportFilter{WorkflowID: "other"}))(t).Ended)
		since := auditLog(t, w.Actor, api.AuditFilter{Since: "2027-01-01T00:00:00+01:00", Until: "2027-01-02"}, 100)
		assert.Equal(t, []string{"january"}, harness.Map(since, func(e api.AuditEntry) string { return e.TaskID }))

		for _, query := range []string{"since=December", "since=2027-01-02&until=2027-01-01", "action=task_end"} {
			assert.Equal(t, http.StatusBadRequest, w.Send(http.MethodGet, "/audit?"+query, nil).Status, query)
		}
	})
}
