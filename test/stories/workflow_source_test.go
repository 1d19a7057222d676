package stories

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/workflow"
	"quorate/test/harness"
)

func TestEachVersionKeepsItsFileItsAuthorAndItsTime(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		const (
			first  = "\ufeff# Ours, <b>as saved</b>.\r\nid: flow\r\nsteps: [{id: only}]"
			second = "id: flow\nsteps:\n  - id: work # Agents work here.\n  - {id: review, gate: {require: [{role: reviewer}]}}\n  - id: done\n"
		)
		source := func(id string, version int) string {
			return string(harness.Must(w.API.WorkflowSource(t.Context(), id, version))(t))
		}
		w.Push(first)
		pushed := harness.Must(w.Key(api.AdminRole, "mira").API.PushWorkflows(t.Context(), []byte(second), false, false))(t)

		assert.Equal(t, first, source("flow", 1))
		assert.Equal(t, second, source("flow", 0))
		require.Len(t, pushed.Replaced, 1)
		assert.Equal(t, "admin", pushed.Replaced[0].Author)
		listed := harness.Must(w.API.Workflows(t.Context(), api.Page{}))(t).Workflows[0]
		assert.Equal(t, "mira", listed.Author)
		assert.False(t, listed.PushedAt.IsZero() || listed.PushedAt.Before(pushed.Replaced[0].PushedAt))

		for _, id := range []string{"flow", workflow.DefaultID} {
			again := harness.Must(w.API.PushWorkflows(t.Context(), []byte(source(id, 0)), false, false))(t)
			assert.Empty(t, again.Replaced, "pushing the file of %s again changes nothing", id)
		}
		_, err := w.API.WorkflowSource(t.Context(), "flow", 3)
		assert.Contains(t, harness.Refused(t, refusal.NotFound, err), "no version 3")
	})
}

func TestAPushWarnsOfThoseWhoDoNotExist(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("tests")
		w.Person("mira")
		harness.Must(w.API.PutGroup(t.Context(), "backend", []string{"mira"}))(t)

		pushed := harness.Must(w.API.PushWorkflows(t.Context(), []byte(`id: flow
steps:
  - id: work
  - id: review
    gate:
      require:
        - {agents: [tests, style], people: [mira]}
        - {people: [Mira, zed]}
        - {groups: [backend], count: 1, escalate: {after: 1d, groups: [leads]}}
  - id: done`), true, false))(t)

		assert.Equal(t, []string{
			`agent "style" is not registered; tasks will wait for it until you add it`,
			`there is no person "Mira"; did you mean "mira"?`,
			`nobody can vote as "zed" yet; tasks will wait until that person has a key`,
			`group "leads" does not exist, or has nobody in it; tasks that need it will be stuck until it has members`,
		}, pushed.Warnings)
	})
}
