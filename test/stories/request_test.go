package stories

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/test/harness"
)

func askOverMCP(t *testing.T, agent harness.Actor, tool string, arguments map[string]any) (state api.ApprovalState) {
	t.Helper()
	result := harness.Must(agent.CallTool(t.Context(), tool, arguments))(t)
	require.False(t, result.IsError, harness.Text(result))
	require.NoError(t, json.Unmarshal([]byte(harness.Text(result)), &state))
	return state
}

func TestAnAgentAsksOverMCPAndLearnsTheOutcomeAndTheReasons(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ops", "other")
		ops, maya := w.Worker("ops"), w.Person("maya")
		harness.Must(w.API.PutGroup(t.Context(), "on-call", []string{"maya"}))(t)
		flow := w.Push(string(harness.Must(os.ReadFile("../../examples/ask-first.yaml"))(t)))
		ask := func(title string) string {
			return askOverMCP(t, ops, "request_approval", map[string]any{"workflow_id": flow, "title": title, "revision": "r1"}).TaskID
		}
		answer := func(id string, seconds int) api.ApprovalState {
			return askOverMCP(t, ops, "get_approval", map[string]any{"task_id": id, "wait_seconds": seconds})
		}
		restart, wipe := ask("Restart staging"), ask("Wipe production")
		assert.Contains(t, answer(restart, 0).Summary, "Waiting for group on-call")
		assert.Equal(t, []string{"ops"}, harness.Map(w.Task(restart).Authors, harness.Name))

		approved := make(chan error, 1)
		go func() {
			_, err := maya.API.Approve(t.Context(), restart, api.Approval{Comment: "Go ahead."})
			approved <- err
		}()
		w.Await("the agent hears", func() bool { return answer(restart, 300).Outcome == api.OutcomeReleased })
		require.NoError(t, <-approved)
		maya.RequestChanges(wipe, "Never.")
		denied := answer(wipe, 0)
		assert.Equal(t, api.OutcomeRejected, denied.Outcome)
		assert.Equal(t, []string{"maya: Never."}, harness.Map(denied.Reasons, func(d api.Decision) string { return d.DeciderID + ": " + d.Comment }))
		assert.Contains(t, ops.Send(http.MethodGet, "/tasks/"+wipe+"/approval", nil).Body, "Never.")

		stranger := w.Worker("other")
		assert.True(t, harness.Must(stranger.CallTool(t.Context(), "get_approval", map[string]any{"task_id": wipe}))(t).IsError)
		_, err := stranger.API.Task(t.Context(), wipe)
		harness.Refused(t, refusal.Forbidden, err)
		_, err = maya.Connect(t.Context())
		assert.Error(t, err, "a person's key does not open MCP")
	})
}

func TestARequestPicksNoPanelEndsAtItsFirstRejectionAndIsNeverReleasedByNobody(t *testing.T) {
	t.Parallel()
	const file = `
id: ask
agents_may_request: true
steps:
  - {id: work, agent_profile_id: dev}
  - id: review
    gate:
      pass_if_none_apply: true
      require: [{name: Risky, agents: [ops, sec], when: {labels: [risky]}}]
  - id: done
`
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ops", "sec", "dev")
		ops, flow := w.Worker("ops"), harness.On(w.Push(file))
		closed := harness.On(w.Push(strings.NewReplacer("id: ask", "id: closed", "request: true", "request: false").Replace(file)))
		for _, option := range []harness.TaskOption{closed, harness.Reviewers("sec"), harness.Assignee("dev"), harness.At("done"), harness.ID("release-1")} {
			_, err := ops.API.CreateTask(t.Context(), harness.NewTask(flow, option))
			harness.Refused(t, refusal.Forbidden, err)
		}

		unasked := ops.Create(flow)
		assert.Empty(t, unasked.Outcome)
		assert.Contains(t, unasked.Quorum.Findings[0].Message, "needs somebody's approval")

		risky := ops.Create(flow, func(task *api.NewTask) { task.Labels = []string{"risky"} })
		assert.False(t, ops.Approve(risky.ID).Counted)
		w.Worker("sec").RequestChanges(risky.ID, "No.")
		assert.Equal(t, api.OutcomeRejected, ops.Task(risky.ID).Outcome)
		assert.Empty(t, w.RunStates(risky.ID), "nobody is woken to rework it")
	})
}

func TestARunnerCannotPutOtherWorkInPlaceOfARequest(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ops", "dev")
		ops, maya := w.Worker("ops"), w.Person("maya")
		w.Group("on-call", "maya")
		flow := w.Push(string(harness.Must(os.ReadFile("../../examples/ask-first.yaml"))(t)))
		id := askOverMCP(t, ops, "request_approval", map[string]any{"workflow_id": flow, "title": "Deploy", "revision": "risky"}).TaskID

		w.Reassign(id, "dev")
		refused := harness.Must(w.Session(id, "dev").CallTool(t.Context(), "hand_off", map[string]any{"revision": "harmless"}))(t)
		assert.Contains(t, harness.Text(refused), "its handoff cannot change")
		maya.Approve(id)
		assert.Equal(t, "risky", w.Task(id).Release.Revision)
	})
}
