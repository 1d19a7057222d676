package file_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
	"quorate/internal/workflow/file"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		read(f, examples+"two-reviewers-and-a-person.yaml"), read(f, "testdata/export.json"),
		everyKeyOfAGate, cleanYAML, cleanJSON, withAnchors, withConfig("if: {}"), withThreshold("n_approve:0"),
	} {
		f.Add([]byte(seed), false)
		f.Add([]byte(seed), true)
	}
	f.Fuzz(func(t *testing.T, data []byte, force bool) {
		result, err := file.Parse(data, force)
		again, errAgain := file.Parse(data, force)
		require.Equal(t, result, again)
		require.Equal(t, err, errAgain)
		if err != nil {
			require.Contains(t, []refusal.Code{refusal.Invalid, refusal.TooLarge}, refusal.Public(err).Code)
			return
		}
		require.NotEmpty(t, result.Workflows)
		for _, w := range result.Workflows {
			requireValid(t, w, force)
		}
	})
}

func requireValid(t *testing.T, w *workflow.Workflow, forced bool) {
	t.Helper()
	require.NoError(t, limits.CheckID("id", w.ID))
	require.NotNil(t, w.Step(w.StartStepID))
	for i, step := range w.Steps {
		require.NoError(t, limits.CheckID("id", step.ID))
		require.Equal(t, i, w.Position(step.ID))
		if gate := step.Gate; gate != nil {
			require.Empty(t, step.Moves)
			require.NotNil(t, w.Step(gate.Pass))
			require.NotNil(t, w.Step(gate.Reject))
			for _, each := range (&policy.Requirement{AllOf: gate.Require}).Flatten() {
				require.True(t, !each.IsLeaf() || each.Threshold.Recognized())
			}
		}
		for _, move := range step.Moves {
			if g := move.Guard; g != nil && (g.Variant != policy.WaitForQuorum || !g.Threshold.Recognized()) {
				require.True(t, forced, "only force stores a guard that cannot fire")
				continue
			}
			require.NotNil(t, w.Step(move.To))
			require.True(t, move.Guard == nil || move.Guard.Role.Decides())
		}
	}
}
