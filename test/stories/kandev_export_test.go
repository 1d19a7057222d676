package stories

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
)

const exportedBoard = `{"version": 1, "type": "kandev_workflow", "workflows": [{
	"name": "Board", "prompt": "Follow CONTRIBUTING.md.", "steps": [
		{"name": "Build", "position": 0, "is_start_step": true,
			"events": {"on_enter": [{"type": "auto_start_agent"}], "on_turn_complete": [{"type": "move_to_next"}]}},
		{"name": "Review", "position": 1, "prompt": "Review the change.", "auto_advance_requires_signal": true, "agent_profile": {"agent_name": "Critic"},
			"events": {"on_enter": [{"type": "auto_start_agent"}], "on_turn_complete": [{"type": "move_to_next"}]}},
		{"name": "Merge", "position": 2}]}]}`

func TestAnExportedStepThatRequiresASignalWaitsForIt(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		dev := w.Worker("dev")
		id := w.Create(harness.On(w.Push(exportedBoard)), harness.At("review"), harness.Assignee("dev")).ID

		require.Equal(t, "review", dev.Claim(id).Finish().StepID)
		assert.Equal(t, []string{"needs_move"}, w.Attention(id))

		w.Wake(id, "dev")
		turn := dev.Claim(id)
		result := harness.Must(turn.CallTool(t.Context(), api.HandOffTool, nil))(t)
		require.False(t, result.IsError, harness.Text(result))
		assert.Equal(t, "merge", turn.Finish().StepID)
	})
}

func TestAnExportedStepsOwnAgentIsNamedInAWarning(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		warnings := harness.Must(w.API.PushWorkflows(t.Context(), []byte(exportedBoard), false, false))(t).Warnings
		assert.Regexp(t, `agent_profile "Critic".*an author may review`, strings.Join(warnings, "\n"))
	})
}

func TestAnExportedWorkflowsPromptIsInEveryTurn(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev")
		dev := w.Worker("dev")
		id := w.Create(harness.On(w.Push(exportedBoard)), harness.Assignee("dev")).ID

		for range 2 {
			turn := dev.Claim(id)
			assert.Contains(t, turn.Claimed.Prompt, "Follow CONTRIBUTING.md.")
			assert.Contains(t, turn.TaskContext().Prompt, "Follow CONTRIBUTING.md.")
			turn.Finish()
		}
	})
}
