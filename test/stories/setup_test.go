package stories

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/harness"
)

func TestOnlyAChangedWorkflowGetsANewVersion(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		push := func(file string, dryRun bool) int {
			return harness.Must(w.API.PushWorkflows(t.Context(), []byte(file), dryRun, false))(t).Workflows[0].Version
		}
		stored := func() []api.WorkflowVersion {
			return harness.Must(w.API.Workflows(t.Context(), api.Page{}))(t).Workflows
		}
		all, anyone := reviewGate("gate", onQuorum("all_approve", "done")), reviewGate("gate", onQuorum("n_approve:1", "done"))

		builtIn := stored()
		assert.Equal(t, 1, push(all, true))
		assert.Equal(t, builtIn, stored(), "a dry run stores nothing")

		assert.Equal(t, 1, push(all, false))
		assert.Equal(t, 1, push("# A comment is no change."+all, false))
		old := w.Create(harness.On("gate"), harness.At("review"))
		assert.Equal(t, 2, push(anyone, false))
		latest := stored()
		assert.Equal(t, []api.WorkflowVersion{{ID: "gate", Version: 2, Name: "A review", Author: "admin", PushedAt: latest[0].PushedAt}, builtIn[0]}, latest)

		assert.EqualValues(t, "all_approve", w.Snapshot(old.ID).Guards[0].Threshold, "a task keeps its version")
		assert.EqualValues(t, "n_approve:1", w.Create(harness.On("gate"), harness.At("review")).Quorum.Guards[0].Threshold)
		assert.Equal(t, 1, harness.Must(w.API.Workflow(t.Context(), "gate", 1))(t).Version)
	})
}

func TestAnExportedWorkflowImportsAndGates(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		pushed := harness.Must(w.API.PushWorkflows(t.Context(), []byte(`{"version": 1, "type": "kandev_workflow", "workflows": [
			{"name": "Team Review", "steps": [
				{"name": "Shipped", "position": 30, "color": "bg-green-500"},
				{"name": "Code Review", "position": 10, "events": {
					"on_enter": [{"type": "enable_plan_mode"}, {"type": "queue_run", "config": {"target": "participant_role:reviewer"}}],
					"on_turn_complete": [{"type": "move_to_step", "config": {
						"step_position": 30, "if": {"wait_for_quorum": {"role": "reviewer", "threshold": "majority_approve"}}}}]}}]},
			{"name": "Inbox", "steps": [{"name": "New", "position": 0}]}
		]}`), false, false))(t)
		assert.Equal(t, []string{"team-review", "inbox"}, harness.Map(pushed.Workflows, func(v api.WorkflowVersion) string { return v.ID }))
		require.Len(t, pushed.Warnings, 2)
		assert.Contains(t, pushed.Warnings[0], "a rejection moves nothing")
		assert.Contains(t, pushed.Warnings[1], "enable_plan_mode")

		id := w.Create(harness.On("team-review"), harness.Reviewers("@ann", "@ben", "@cat")).ID
		assert.False(t, w.Person("ann").Approve(id).TransitionApplied)
		w.Person("cat").Approve(id)
		assert.Equal(t, []string{"code-review > shipped (quorum)"}, w.Moves(id))
	})
}

func TestAgentsAreRegisteredListedAndRemoved(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		listed := func() []api.Agent {
			return pagedBy(t, 1, func(p api.Page) (api.AgentList, error) { return w.API.Agents(t.Context(), p) },
				func(l api.AgentList) []api.Agent { return l.Agents })
		}
		add := func(in api.NewAgent) api.Agent { return harness.Must(w.API.AddAgent(t.Context(), in))(t) }
		bob, ada := add(api.NewAgent{ID: "bob", Name: "Bob", CastAs: []policy.Role{policy.Reviewer}}), add(api.NewAgent{ID: "ada"})
		assert.Equal(t, []api.Agent{ada, bob}, listed())
		assert.Equal(t, []string{"ada", "Bob"}, []string{ada.Name, bob.Name})

		bobsKey := w.Worker("bob")
		require.NoError(t, w.API.DeleteAgent(t.Context(), "bob"))
		assert.Equal(t, []api.Agent{ada}, listed())
		assert.Empty(t, w.Create(harness.At("review")).Seats, "a removed agent is not cast")

		add(api.NewAgent{ID: "bob"})
		assert.Equal(t, http.StatusUnauthorized, bobsKey.Send(http.MethodGet, "/me", nil).Status, "a namesake inherits no key")
	})
}

func TestAKeyIsShownOnceAndRevokedAtOnce(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		key := harness.Must(w.API.CreateKey(t.Context(), api.NewKey{Role: api.UserRole, Subject: "maya"}))(t)
		maya := w.As(key.Secret)
		assert.Equal(t, api.Identity{Role: api.UserRole, Subject: "maya", KeyID: key.ID}, harness.Must(maya.API.Me(t.Context()))(t))
		list := w.Send(http.MethodGet, "/keys", nil).Body
		assert.Contains(t, list, key.ID)
		assert.NotContains(t, list, key.Secret)

		require.NoError(t, w.API.RevokeKey(t.Context(), key.ID))
		assert.Equal(t, http.StatusUnauthorized, maya.Send(http.MethodGet, "/me", nil).Status)
		assert.Regexp(t, `"id":"`+key.ID+`"[^}]*"revoked_at":`, w.Send(http.MethodGet, "/keys", nil).Body, "a revoked key stays listed")
		assert.Equal(t, http.StatusOK, maya.SendToRoot(http.MethodGet, "/healthz", nil).Status)
	})
}
