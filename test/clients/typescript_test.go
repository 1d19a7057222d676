//go:build integration

package clients

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/harness"
	"quorate/test/testenv"
)

const reviewer = "reviewer.ts"

// AC-1, AC-64
func TestTheTypeScriptClientReviewsATask(t *testing.T) {
	// Reading it also tells Go's test cache that it matters.
	_, err := os.ReadFile(reviewer)
	require.NoError(t, err)
	node := harness.Must(testenv.FindTool("node"))(t)

	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		task := w.Create(harness.At("review"), harness.Reviewers("ada"))
		command := exec.CommandContext(t.Context(), node, reviewer)
		command.Env = append(os.Environ(), "QUORATE_MCP_URL="+w.API.URL+"/mcp", "QUORATE_TOKEN="+w.Session(task.ID, "ada").API.Credential)
		command.Stderr = t.Output()

		var saw struct {
			Tools   []string
			Context struct{ StructuredContent api.TaskContext }
			Refusal struct{ IsError bool }
			Verdict struct{ StructuredContent json.RawMessage }
		}
		require.NoError(t, json.Unmarshal(harness.Must(command.Output())(t), &saw))

		assert.ElementsMatch(t, []string{harness.DecisionTool, harness.ContextTool, api.HandOffTool}, saw.Tools)
		assert.Equal(t, task.Title, saw.Context.StructuredContent.Task.Title)
		assert.Equal(t, []policy.Role{policy.Reviewer}, saw.Context.StructuredContent.Roles)
		assert.True(t, saw.Refusal.IsError)

		stored := w.AllDecisions(task.ID)
		require.Len(t, stored, 1)
		assert.JSONEq(t, `{
			"decision": "approved", "role": "reviewer", "step_id": "review", "transition_applied": true,
			"decision_id": "`+stored[0].ID+`", "decided_at": "`+stored[0].CreatedAt.Format(time.RFC3339Nano)+`",
			"guards": [
				{"target_step_id": "approval", "role": "reviewer", "threshold": "all_approve",
				 "required_count": 1, "received_count": 1, "satisfied": true},
				{"target_step_id": "work", "role": "reviewer", "threshold": "any_reject",
				 "required_count": 1, "received_count": 0, "satisfied": false, "reason": "threshold_not_met"}
			]
		}`, string(saw.Verdict.StructuredContent))
		assert.Equal(t, "approval", w.Task(task.ID).StepID)
	})
}
