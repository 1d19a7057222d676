package stories

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
)

const beforeMigration = `
id: evolving
steps:
  - {id: draft, is_start_step: true}
  - id: work
    max_rounds: 1
    agent_profile_id: dev
    events: {on_enter: [{type: auto_start_agent}]}
  - id: review
    participants: [{role: reviewer, agent_profile_id: ada}, {role: reviewer, agent_profile_id: bob}]
    events:
      on_enter: [{type: queue_run_for_each_participant, config: {role: reviewer}}]
      on_turn_complete: [{type: move_to_next, config: {wait_for_quorum: {role: reviewer, threshold: all_approve}}}]
  - id: done
`

// migrateTo pushes a file, waits for its workflow's list to hold the tasks, and migrates them.
func migrateTo(t *testing.T, w *harness.World, file string, taskIDs ...string) api.Migration {
	t.Helper()
	id := w.Push(file)
	w.AwaitListed(api.TaskFilter{WorkflowID: id}, taskIDs...)
	return harness.Must(w.API.Migrate(t.Context(), id, false, api.Page{}))(t)
}

func TestATaskKeepsItsVersionUntilAMigrationSettlesItOrLeavesItBehind(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada", "bob")
		flow := harness.On(w.Push(beforeMigration))
		drafted, reviewed := w.Create(flow), w.Create(flow, harness.At("review"))
		lenient := strings.NewReplacer("draft", "backlog", "all_approve", `"n_approve:1"`).Replace(beforeMigration)
		w.Push(lenient)
		assert.False(t, w.Worker("ada").Approve(reviewed.ID).TransitionApplied, "it is still on the first version")

		behind := []api.Straggler{{TaskID: drafted.ID, StepID: "draft"}}
		assert.Equal(t, api.Migration{
			Version: 2, Migrated: []string{reviewed.ID}, LeftBehind: behind, Released: []string{reviewed.ID},
			Moved: []api.MigratedMove{{TaskID: reviewed.ID, From: "review", To: "done", Outcome: "released"}},
		}, migrateTo(t, w, lenient, drafted.ID, reviewed.ID))
		assert.Equal(t, []string{"review > done (quorum)"}, w.Moves(reviewed.ID))
		assert.Equal(t, drafted, w.Task(drafted.ID))

		first := harness.Must(w.API.Migrate(t.Context(), "evolving", false, api.Page{Limit: 1}))(t)
		require.NotEmpty(t, first.NextCursor)
		assert.Empty(t, first.Migrated, "repeating a migration does nothing")
		assert.Equal(t, behind, harness.Must(w.API.Migrate(t.Context(), "evolving", false, api.Page{Cursor: first.NextCursor}))(t).LeftBehind)
	})
}

func TestMigrationAddsRaisesAndDropsAWIPLimit(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		unlimited := strings.Replace(narrowReview(1), "    wip_limit: 1\n", "", 1)
		flow := harness.On(w.Push(unlimited))
		arrive := func() string { return w.Create(flow, harness.At("review")).ID }
		ids := []string{arrive()}
		queued := func() []bool { return harness.Map(ids, func(id string) bool { return w.Task(id).Queued }) }

		migrateTo(t, w, narrowReview(1), ids...)
		ids = append(ids, arrive(), arrive())
		assert.Equal(t, []bool{false, true, true}, queued(), "work under way goes on, and counts")

		migrateTo(t, w, narrowReview(2), ids...)
		assert.Equal(t, []bool{false, false, true}, queued())

		migrateTo(t, w, unlimited, ids...)
		assert.Equal(t, []bool{false, false, false}, queued())
	})
}
