package file_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
	"quorate/internal/workflow/file"
)

const examples = "../../../examples/"

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func parse(t *testing.T, text string) workflow.File {
	t.Helper()
	result, err := file.Parse([]byte(text), false)
	require.NoError(t, err)
	return result
}

func mustRefuse(t *testing.T, text string, force bool) *refusal.Error {
	t.Helper()
	result, err := file.Parse([]byte(text), force)
	var refused *refusal.Error
	require.ErrorAs(t, err, &refused)
	assert.Zero(t, result)
	return refused
}

func guard(role policy.Role, threshold policy.Threshold) *policy.Guard {
	return &policy.Guard{Variant: policy.WaitForQuorum, Role: role, Threshold: threshold}
}

func TestTheDefaultExampleIsTheBuiltInWorkflow(t *testing.T) {
	want := workflow.Default()
	want.Version = 0
	assert.Equal(t, []*workflow.Workflow{want}, parse(t, read(t, examples+"office-default.yaml")).Workflows)
}

func TestExamplesLoadWithNoWarning(t *testing.T) {
	paths, err := filepath.Glob(examples + "*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		result := parse(t, read(t, path))
		assert.Empty(t, result.Warnings, path)
		assert.Equal(t, strings.TrimSuffix(filepath.Base(path), ".yaml"), result.Workflows[0].ID)
	}
}

func TestExportShape(t *testing.T) {
	result := parse(t, read(t, "testdata/export.json"))

	assert.Equal(t, []*workflow.Workflow{{
		ID: "revue-d-équipe", Name: "Revue d'équipe", StartStepID: "in-progress",
		Steps: []workflow.Step{
			{
				ID: "in-progress", Name: "In Progress", Prompt: "Build it: {{task_prompt}}",
				Wakes: []workflow.Wake{{Role: policy.Runner}},
				Moves: []workflow.Move{{To: "code-review"}},
			},
			{
				ID: "code-review", Name: "Code Review",
				Wakes: []workflow.Wake{{Role: policy.Reviewer}},
				Moves: []workflow.Move{
					{To: "完了", Guard: guard(policy.Reviewer, policy.MajorityApprove)},
					{To: "in-progress", Guard: guard(policy.Reviewer, policy.AnyReject)},
				},
			},
			{ID: "完了", Name: "完了"},
		},
	}, {
		ID: "inbox", Name: "Inbox", StartStepID: "new", Steps: []workflow.Step{{ID: "new", Name: "New"}},
	}}, result.Workflows)
	require.Len(t, result.Warnings, 3)
	assert.Regexp(t, `^line 15: .*agent_profile "Coder large"`, result.Warnings[0])
	assert.Regexp(t, `^line 18: .*"enable_plan_mode"`, result.Warnings[1])
	assert.Regexp(t, `^line 26: .*"on_turn_start"`, result.Warnings[2])
}
