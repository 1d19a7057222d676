package format_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/identity"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/test/harness"
)

func TestATaskOfFormat1HasItsOutcomeAndAuthorsBeforeAnythingIsWritten(t *testing.T) {
	t.Parallel()
	for name, load := range stores {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := format1.open(t, load(t, format1.copy(t)))

			shipped := o.Task("shipped")
			assert.Equal(t, api.OutcomeReleased, shipped.Outcome)
			require.NotNil(t, shipped.Release)
			assert.Equal(t, "b2", shipped.Release.Revision)
			assert.Equal(t, 2, shipped.Release.Submission)
			assert.ElementsMatch(t, []string{"maya", "ada", "bob"}, shipped.Release.ApprovedBy)
			assert.Equal(t, []string{"dev"}, harness.Map(shipped.Authors, harness.Name))
			assert.Equal(t, []string{"dev", "@admin"}, harness.Map(o.Task("at-gate").Authors, harness.Name), "it came to its gate with no runner's turn")
			assert.True(t, o.Task("reworked").Submission.Rejected)
			assert.Empty(t, o.Task("on-hold").Outcome, "it was overridden, and then moved back")
			assert.Zero(t, o.table.CommitCount())

			harness.Must(o.as("run").API.EndTurn(t.Context(), "reworked", api.TurnEnd{}))(t)
			_, err := o.as("maya").API.Approve(t.Context(), "reworked", api.Approval{})
			assert.Contains(t, harness.Refused(t, refusal.Conflict, err), "submission 2")
		})
	}
}

// A program of format 1 refuses each item of a later one, so this is also what keeps it from acting on an upgraded store.
func TestTheUpgradeRewritesEveryTaskAndPersonsKeyAndFillsTheNewLists(t *testing.T) {
	t.Parallel()
	folder := format1.copy(t)
	o := format1.open(t, stores["sqlite"](t, folder))
	before := o.Task("shipped")
	o.server.RunBackground(t)

	o.Await("every task is stored in the new format, and the new lists are filled", func() bool {
		listed := false
		for _, item := range itemsIn(t, folder.DatabasePath()) {
			isDeleted := item.Partition == "task#deleted"
			if item.Sort == "head" && !isDeleted && item.Format != store.Format || item.Partition == "rechecks" || item.Sort == "lists" && !isDeleted {
				return false
			}
			listed = listed || strings.HasPrefix(item.Partition, "list#open#") && strings.Contains(item.Sort, "#at-gate#")
		}
		return listed
	})
	assert.Equal(t, before, o.Task("shipped"))
	o.AwaitListed(api.TaskFilter{Query: "LIMITS rate", Outcome: "released"}, "shipped")
	o.Await("its end is in the audit log", func() bool { return harness.Must(o.API.Report(t.Context(), api.ReportFilter{}))(t).Released == 1 })
	ends := harness.Must(o.API.Audit(t.Context(), api.AuditFilter{Action: "task_ended"}, api.Page{}))(t).Entries
	assert.Equal(t, []string{"shipped b2 Add rate limits"}, harness.Map(ends, func(e api.AuditEntry) string { return e.TaskID + " " + e.Details.Revision + " " + e.Details.Title }))
	people := harness.Must(client.All(t.Context(), o.API.People))(t)
	assert.Equal(t, []string{"admin", "maya"}, harness.Map(people, func(p api.Person) string { return p.ID }))
	keyID, _ := identity.KeyID(o.API.Credential)
	key := harness.Must(o.table.Get(t.Context(), table.Key{Partition: "key#" + keyID, Sort: "key"}))(t)
	assert.Equal(t, store.Format, key.Format)

	harness.Must(o.API.PutPerson(t.Context(), "maya", api.PersonEdit{Disabled: new(true)}))(t)
	_, err := o.as("maya").API.Task(t.Context(), "at-gate")
	harness.Refused(t, refusal.Unauthenticated, err)
	assert.Zero(t, o.Snapshot("at-gate").Guards[0].ReceivedCount, "her stored approval no longer counts")
}
