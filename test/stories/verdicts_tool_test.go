package stories

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/test/harness"
)

func toolsOffered(t *testing.T, to harness.Actor) map[string]*mcp.Tool {
	t.Helper()
	session := harness.Must(to.Connect(t.Context()))(t)
	defer session.Close()
	tools := map[string]*mcp.Tool{}
	listed := harness.Must(session.ListTools(t.Context(), nil))(t)
	assert.Equal(t, "private", listed.CacheScope, "the list differs by caller")
	for _, tool := range listed.Tools {
		tools[tool.Name] = tool
	}
	return tools
}

// AC-1, AC-8
func TestOnlyAnOfficeSessionHasTheDecisionTool(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID

		tool := toolsOffered(t, w.Session(id, "ada").Actor)[harness.DecisionTool]
		require.NotNil(t, tool)
		schema := tool.InputSchema.(map[string]any)
		assert.Equal(t, []any{"decision", "reason"}, schema["required"])
		assert.ElementsMatch(t, []string{"decision", "reason"}, slices.Collect(maps.Keys(schema["properties"].(map[string]any))))

		opened := harness.Must(w.API.OpenSession(t.Context(), id, api.NewSession{AgentID: "ada", Surface: api.Kanban}))(t)
		kanban := w.As(opened.Token)
		assert.ElementsMatch(t, []string{harness.ContextTool, "hand_off"}, slices.Collect(maps.Keys(toolsOffered(t, kanban))))
		_, err := kanban.CallTool(t.Context(), harness.DecisionTool, map[string]any{"decision": "approved", "reason": "Fine."})
		assert.ErrorContains(t, err, "unknown tool")
		_, err = kanban.API.Approve(t.Context(), id, api.Approval{})
		harness.Refused(t, refusal.Forbidden, err)
		assert.Empty(t, w.AllDecisions(id))
	})
}

// AC-64, AC-2, AC-38, AC-57b, AC-57b-i, AC-66: the answer, the list and the audit trail describe one and the same row.
func TestTheToolAnswersWithSevenFieldsOfTheStoredVerdict(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		const reason = "  Checked `<limits>` & \"retries\".\n\n問題なし 👍\n"
		w.Agents("ada", "bob")
		task := w.Create(harness.At("review"), harness.Reviewers("ada", "bob"))

		result := w.Session(task.ID, "ada").TryVote("approved", reason)
		require.False(t, result.IsError, harness.Text(result))
		structured := harness.Must(json.Marshal(result.StructuredContent))(t)
		assert.JSONEq(t, string(structured), harness.Text(result))
		assert.ElementsMatch(t, []string{"decision", "role", "step_id", "decision_id", "decided_at", "transition_applied", "guards"},
			slices.Collect(maps.Keys(result.StructuredContent.(map[string]any))))

		var vote harness.Vote
		require.NoError(t, json.Unmarshal(structured, &vote))
		assert.Equal(t, harness.Vote{
			Decision: "approved", Role: policy.Reviewer, StepID: "review",
			DecisionID: vote.DecisionID, DecidedAt: vote.DecidedAt, Guards: w.Snapshot(task.ID).Guards,
		}, vote)

		row := api.Decision{
			ID: vote.DecisionID, CreatedAt: vote.DecidedAt, TaskID: task.ID, StepID: "review", Round: 1, ParticipantID: task.Seats[0].ID,
			DeciderType: "agent", DeciderID: "ada", Role: policy.Reviewer, Decision: "approved", Comment: reason, Counted: true,
			KeyID: harness.Must(w.API.Me(t.Context()))(t).KeyID,
		}
		assert.Equal(t, []api.Decision{row}, w.AllDecisions(task.ID))
		lines := w.Activity(task.ID, "task_decision_recorded")
		require.Len(t, lines, 1)
		assert.Equal(t, row, lines[0].Decision)
		assert.Equal(t, "agent ada", lines[0].ActorType+" "+lines[0].ActorID)
	})
}

// AC-55, AC-7, AC-3, AC-5, AC-6, AC-45
func TestTheToolRefusesInOrderAndWritesNothing(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada", "stranger", "watcher", "optional")
		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
		w.Seat(id, policy.Watcher, "watcher")
		harness.Must(w.API.ClaimSeat(t.Context(), id, api.SeatClaim{Role: policy.Reviewer, Party: harness.Party("optional"), DecisionRequired: new(false)}))(t)
		unbound, ada := w.Session(w.Create(harness.On("")).ID, "stranger"), w.Session(id, "ada")

		cases := []struct {
			caller             harness.Session
			arguments, refusal string
		}{
			{unbound, `{"decision": "maybe", "reason": ""}`, `^step_unbound: .*no workflow step`},
			{w.Session(id, "stranger"), `{"decision": "maybe", "reason": ""}`, `^forbidden: .*permission`},
			{w.Session(id, "watcher"), `{"decision": "approved", "reason": "Fine."}`, `^forbidden: .*permission`},
			{w.Session(id, "optional"), `{"decision": "rejected", "reason": "No."}`, `^forbidden: .*permission`},
			{ada, `{"decision": "maybe", "reason": ""}`, `^invalid: decision must be`},
			{ada, `{"decision": "changes_requested", "reason": "No."}`, `^invalid: decision must be`},
			{ada, `{"decision": true, "reason": "Fine."}`, `^invalid: decision must be`},
			{ada, `{"decision": "rejected", "decision": "approved", "reason": "Both."}`, `^invalid: .*duplicate`},
			{ada, `{}`, `^invalid: decision must be`},
			{ada, `{"decision": "approved", "reason": " \n\t"}`, `^invalid: reason is empty`},
			{ada, `{"decision": "approved"}`, `^invalid: reason is empty`},
			{ada, `{"decision": "approved", "reason": "Fine.", "idempotency_key": "1"}`, `^invalid: unknown argument "idempotency_key"`},
			{ada, `{"decision": "approved", "reason": "Fine.", "task_id": "other"}`, `^invalid: unknown argument "task_id"`},
		}
		commits := w.Table.CommitCount()
		for _, c := range cases {
			result := harness.Must(c.caller.CallTool(t.Context(), harness.DecisionTool, json.RawMessage(c.arguments)))(t)
			assert.True(t, result.IsError, c.arguments)
			assert.Regexp(t, c.refusal, harness.Text(result), c.arguments)
		}
		assert.Equal(t, commits, w.Table.CommitCount())
	})
}
