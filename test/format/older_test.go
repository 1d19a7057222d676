package format_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/binary"
	"quorate/test/harness"
)

func TestFormat1OpensWholeAndItsWorkGoesOn(t *testing.T) {
	t.Parallel()
	for name, load := range stores {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := format1.open(t, load(t, format1.copy(t)))
			for _, then := range o.Exchanges {
				assertSameAnswer(t, then, o.as(then.Holder))
			}

			o.server.RunBackground(t)
			o.assertTheStreamCatchesUp(t)
			o.assertWorkGoesOn(t)
		})
	}
}

func TestFormat2OpensWholeAndItsWorkGoesOn(t *testing.T) {
	t.Parallel()
	for name, load := range stores {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := format2.open(t, load(t, format2.copy(t)))
			for _, then := range o.Exchanges {
				assertSameAnswer(t, then, o.as(then.Holder))
			}

			format2.open(t, load(t, format2.copy(t))).assertWaitingMessagesAreDelivered(t)
			o.server.RunBackground(t)
			o.assertTheStreamCatchesUp(t)
			assert.Equal(t, "e5", harness.Must(o.as("staging run").API.EndTurn(t.Context(), "staged", api.TurnEnd{}))(t).Submission.Revision)
			latest := api.Approval{Revision: "d4"}
			harness.Must(o.as("sec").API.Approve(t.Context(), "by-groups", latest))(t)
			harness.Must(o.as("omar").API.Approve(t.Context(), "by-groups", latest))(t)
			assert.Equal(t, api.OutcomeReleased, o.Task("by-groups").Outcome, "the stored approval counts with one by escalation")
		})
	}
}

func (o opened) assertTheStreamCatchesUp(t *testing.T) {
	o.AwaitEndings("unseated", "sec participant_removed")
	o.AwaitEndings("abandoned", "leaving agent_instance_deleted")
	o.AwaitStep("unsettled", "approval")
	o.AwaitListed(api.TaskFilter{StepID: "review", WorkflowID: "office-default"}, "orphaned", "reborn", "at-gate", "unseated", "abandoned", "parked")
	assert.Equal(t, []string{"reviewer @maya (manual)", "approver bob (auto)"}, o.Seating("unsettled"))
}

func (o opened) assertWorkGoesOn(t *testing.T) {
	assert.True(t, o.as("session").Vote("approved", "Fine.").TransitionApplied, "the stored approval counts with the new one")

	run := o.as("run")
	assert.Equal(t, []string{"No tests.", "I agree."}, harness.Map(run.TaskContext().Feedback, func(d api.Decision) string { return d.Comment }))
	assert.Equal(t, api.Held, harness.Must(run.API.Heartbeat(t.Context(), "reworked"))(t).Status)
	assert.Equal(t, "review", harness.Must(run.API.EndTurn(t.Context(), "reworked", api.TurnEnd{}))(t).StepID)

	late := harness.Must(o.as("maya").API.Approve(t.Context(), "shipped", api.Approval{Round: 2}))(t)
	assert.True(t, late.Decision.Late && late.Guards[1].Satisfied, "a closed round still has its guards")

	o.as("dev").Claim("admitted").Finish()
	o.Await("the queued task is admitted", func() bool { return !o.Task("queued").Queued })

	assert.True(t, o.as("maya").Approve("overdue").TransitionApplied, "the template's seat stays replaced")
	assert.Len(t, o.Activity("overdue", "task_needs_attention"), 1)
	o.Wake("on-hold", "sec")
	assert.True(t, o.as("sec").Claim("on-hold").Vote("approved", "Safe.").TransitionApplied)

	assert.Equal(t, []string{"reviewer ada (auto)"}, o.Seating(o.Create(harness.ID("deleted"), harness.At("review")).ID))
	o.Unseat("orphaned", policy.Reviewer, "gone")
	assert.NotContains(t, o.Attention("orphaned"), "agent_deleted gone")
}

// This runs at today's date, so leases and tokens have expired, and only the history is the same.
func TestTheCommandServesAFolderOfFormat1(t *testing.T) {
	t.Parallel()
	server := binary.Shell{}.Serve(t)
	server.Stop()
	require.NoError(t, os.RemoveAll(string(server.Folder)))
	require.NoError(t, os.Rename(string(format1.copy(t)), string(server.Folder)))
	server.Restart()

	record := format1.record(t)
	w := harness.NewWorld(t, server.Admin.As(record.Credentials["admin"]))
	for _, then := range record.Exchanges {
		if then.Route == "/keys" || strings.HasPrefix(then.Route, "/tasks/shipped/activity") {
			assertSameAnswer(t, then, w.Actor)
		}
	}
	w.Await("the lease has run out", func() bool { return w.Runs("reworked")[0].Status == api.Queued })
	assert.Equal(t, "review", w.As(record.Credentials["dev"]).Claim("reworked").Finish().StepID)
}

// assertSameAnswer lets an answer gain fields, and a refusal or an explanation change its words.
func assertSameAnswer(t *testing.T, then exchange, holder harness.Actor) {
	t.Helper()
	now := holder.Send(http.MethodGet, then.Route, nil)
	require.Equal(t, then.Status, now.Status, "%s: %s", then.Route, now.Body)
	if then.Status != http.StatusOK {
		return
	}
	var want, got any
	require.NoError(t, json.Unmarshal(then.Answer, &want))
	require.NoError(t, json.Unmarshal([]byte(now.Body), &got))
	dropWording(want)
	dropNewFields(got, want)
	assert.Equal(t, want, got, then.Route)
}

func dropWording(answer any) {
	switch answer := answer.(type) {
	case map[string]any:
		delete(answer, "findings")
		delete(answer, "why")
		delete(answer, "last_used_at") // Asking is itself a use.
		for _, value := range answer {
			dropWording(value)
		}
	case []any:
		for _, value := range answer {
			dropWording(value)
		}
	}
}

func dropNewFields(now, then any) {
	switch now := now.(type) {
	case map[string]any:
		then, _ := then.(map[string]any)
		maps.DeleteFunc(now, func(name string, value any) bool {
			old, known := then[name]
			dropNewFields(value, old)
			return !known
		})
	case []any:
		then, _ := then.([]any)
		for i := range min(len(now), len(then)) {
			dropNewFields(now[i], then[i])
		}
	}
}
