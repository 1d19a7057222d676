package file_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/internal/workflow"
	"quorate/internal/workflow/file"
)

func formatAndParse(t *testing.T, w *workflow.Workflow, force bool) *workflow.Workflow {
	t.Helper()
	text, err := file.Format(w)
	require.NoError(t, err)
	result, err := file.Parse(text, force)
	require.NoError(t, err, "%s", text)
	return result.Workflows[0]
}

func TestAFormattedWorkflowCompilesToTheSameModel(t *testing.T) {
	texts := []string{read(t, examples+"office-default.yaml"), read(t, "testdata/export.json"), read(t, "testdata/board.yaml"), cleanYAML, everySettingOfAStep, withStep("max_rounds: 0")}
	for _, awkward := range []string{"null", "~", "007", "a: b", "- x", " indented\n\tand tabbed \n\n", "\n\nlate", "\ttab\nx", "cr\r\nlf", "# no\u2028comment", "{{task_prompt}}", "\x1b[0m🚀"} {
		quoted, err := json.Marshal(awkward)
		require.NoError(t, err)
		texts = append(texts, fmt.Sprintf(`{"id": "null", "prompt": %s, "steps": [{"id": "007", "prompt": %[1]s}]}`, quoted))
	}
	for _, text := range texts {
		for _, want := range parse(t, text).Workflows {
			assert.Equal(t, want, formatAndParse(t, want, false))
		}
	}
}

func TestAFormattedFaultyGuardIsStillFaulty(t *testing.T) {
	for _, text := range []string{withThreshold("unanimous"), withThreshold("all_approve, min: 2"), withConfig("if: {}"), withStep("wait_for_quorum: $G")} {
		forced, err := file.Parse([]byte(text), true)
		require.NoError(t, err)
		assert.Equal(t, forced.Workflows[0], formatAndParse(t, forced.Workflows[0], true))
	}
}

func TestAFormattedGateListsItsRejectionAheadOfAllDecide(t *testing.T) {
	stored := parse(t, gateWith("", "reviewer any_reject work", "reviewer all_decide done")).Workflows[0]
	slices.Reverse(stored.Steps[1].Moves)
	moves := formatAndParse(t, stored, false).Steps[1].Moves
	assert.Equal(t, []workflow.Move{{To: "work", Guard: guard(policy.Reviewer, policy.AnyReject)}, {To: "done", Guard: guard(policy.Reviewer, policy.AllDecide)}}, moves)
}
