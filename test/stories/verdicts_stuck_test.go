package stories

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/test/harness"
)

const guardDidNotFire = "quorum guard did not fire"

// AC-21, AC-40, AC-41, AC-53, AC-59, AC-61. In each case a healthy guard comes first, and must not hide the other.
func TestEachKindOfStuckCardSaysWhy(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		maya := w.Person("maya")
		for _, c := range []struct {
			id, move string
			seats    []string
			reason   policy.Reason
		}{
			{"nobody", onQuorum("all_approve", "done"), nil, policy.SlateEmpty},
			{"too-few", onQuorum("n_approve:2", "done"), []string{"ada"}, policy.ThresholdUnsatisfiable},
			{"typo", onQuorum("all_aprove", "done"), []string{"ada"}, policy.ThresholdUnrecognized},
			{"zero", onQuorum("n_approve:0", "done"), []string{"ada"}, policy.ThresholdUnrecognized},
			{"foreign", "{type: move_to_next, config: {if: {wait_for_ci: {}}}}", []string{"ada"}, policy.GuardVariantUnrecognized},
		} {
			flow := w.ForcePush(reviewGate(c.id, onQuorum("any_reject", "work"), c.move))
			id := w.Create(harness.On(flow), harness.At("review"), harness.Reviewers(c.seats...)).ID
			for _, name := range c.seats {
				assert.False(t, w.Session(id, name).Approve(id).TransitionApplied, c.id)
			}

			snapshot := w.Snapshot(id)
			assert.Equal(t, policy.Stuck, snapshot.State, c.id)
			require.Equal(t, new(1), snapshot.SelectedGuard, c.id)
			assert.Equal(t, c.reason, snapshot.Guards[1].Reason, c.id)
			assert.Equal(t, string(c.reason), w.Activity(id, "task_stuck")[0].Details.Reason, c.id)

			// With no seat there is no session, and so the veto needs a re-evaluation.
			maya.RequestChanges(id, "Take it back.")
			assert.Equal(t, "work", w.Reevaluate(id).StepID, "%s: a veto still works", c.id)
		}
	})
}

func TestAWordThatTakesNoSideIsNotCountedAndItsSeatNeedsAttention(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("ada")
		ada := w.Worker("ada")
		id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID

		recorded := ada.Decide(id, "approve", "A letter short.")
		assert.False(t, recorded.Counted)
		assert.Contains(t, recorded.Note, "Use approved")
		assert.Equal(t, []api.Attention{{Code: api.NoVerdict, Participant: "ada"}}, w.Snapshot(id).Attention)
		assert.True(t, ada.Approve(id).TransitionApplied)
	})
}

// AC-16, AC-16a, AC-54, AC-60, AC-62
func TestAVerdictWithNoActiveSessionIsKeptUntilOneIsActive(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		ada := w.Worker("ada")
		approveWhile := func(state api.SessionState) (taskID, sessionID string, moved bool) {
			id := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
			session := w.SetSessionState(id, w.Session(id, "ada").ID, state)
			assert.False(t, w.Snapshot(id).ReevaluationBlocked, "a task with no verdict is not blocked")
			return id, session.ID, ada.Approve(id).TransitionApplied
		}
		for _, state := range []api.SessionState{api.SessionCreated, api.SessionStarting, api.SessionRunning, api.SessionWaiting} {
			_, _, moved := approveWhile(state)
			assert.True(t, moved, state)
		}

		for state, unblock := range map[api.SessionState]func(taskID, sessionID string){
			api.SessionIdle:      func(id, sessionID string) { w.SetSessionState(id, sessionID, api.SessionRunning) },
			api.SessionCompleted: func(id, _ string) { w.Session(id, "ada") },
			api.SessionFailed:    func(id, _ string) { w.Reevaluate(id) },
		} {
			id, sessionID, moved := approveWhile(state)
			assert.False(t, moved, state)
			snapshot := w.Snapshot(id)
			assert.True(t, snapshot.ReevaluationBlocked)
			assert.Equal(t, policy.Stuck, snapshot.State)
			assert.Equal(t, []policy.Reason{"", policy.ThresholdNotMet}, harness.Map(snapshot.Guards, func(g api.Guard) policy.Reason { return g.Reason }))
			assert.True(t, snapshot.Guards[0].Satisfied)

			unblock(id, sessionID)
			assert.Equal(t, []string{"review > approval (quorum)"}, w.Moves(id), state)
		}
		assert.Equal(t, map[string]int64{"session_unresolvable": 3 * 2}, w.Vars().NotFired, "three skips of two guards")
	})
}

// AC-23, AC-24, AC-24a, AC-57d
func TestAGuardThatDoesNotFireIsLoggedAndCountedButALookIsNot(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada", "bob")
		flow := w.Push(reviewGate("short", onQuorum("all_approve", "done"), onQuorum("n_approve:3", "done")))
		id := w.Create(harness.On(flow), harness.At("review"), harness.Reviewers("ada", "bob")).ID
		ada := w.Session(id, "ada")
		ada.Vote("approved", "Fine.")

		commits := w.Table.CommitCount()
		w.Snapshot(id)
		w.Task(id)
		ada.TaskContext()
		assert.Equal(t, commits, w.Table.CommitCount())

		record := func(level, threshold string, required float64, reason string) map[string]any {
			return map[string]any{
				"level": level, "msg": guardDidNotFire, "task_id": id, "step_id": "review", "role": "reviewer",
				"threshold": threshold, "required_count": required, "received_count": 1.0, "reason": reason,
			}
		}
		assert.Equal(t, []map[string]any{
			record("INFO", "all_approve", 2, "threshold_not_met"), record("WARN", "n_approve:3", 3, "threshold_unsatisfiable"),
		}, w.Logs.Records(guardDidNotFire))
		assert.Contains(t, w.SendToRoot(http.MethodGet, "/debug/vars", nil).Body,
			`"workflow_quorum_guard_not_fired_total":{"threshold_not_met":1,"threshold_unsatisfiable":1}`)
	})
}

// AC-24b, AC-24c, AC-57d
func TestATaskWithNoGuardIsClearAndAMissingOneIsNot(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		viewer := w.Key(api.ViewerRole, "vera")
		for _, task := range []api.Task{w.Create(), w.Create(harness.On(""))} {
			snapshot := viewer.Snapshot(task.ID)
			assert.Equal(t, task.StepID, snapshot.StepID)
			assert.Equal(t, policy.Clear, snapshot.State)
			assert.Equal(t, []api.Guard{}, snapshot.Guards)
			assert.Equal(t, []api.Awaited{}, snapshot.WaitingOn)
			assert.False(t, snapshot.ReevaluationBlocked)
		}
		missing := viewer.Send(http.MethodGet, "/tasks/none/quorum", nil)
		assert.Equal(t, http.StatusNotFound, missing.Status)
		assert.Equal(t, viewer.Send(http.MethodGet, "/tasks/none/decisions", nil).Refusal().Message, missing.Refusal().Message)
	})
}

// Field case: a guard has no threshold, or its key is misspelt. It is refused on import, and never an unguarded move.
func TestABrokenGuardNeverFailsOpen(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada")
		dev := w.Worker("dev")
		for _, c := range []struct{ id, guard, hint string }{
			{"no-threshold", "wait_for_quorum: {role: reviewer}", "threshold"},
			{"misspelt", "wait_for_qourum: {role: reviewer, threshold: all_approve}", "wait_for_quorum"},
		} {
			file := reviewGate(c.id, "{type: move_to_step, config: {step_id: done, "+c.guard+"}}")
			refused := w.Send(http.MethodPost, "/workflows", file).Refusal()
			assert.Equal(t, refusal.Invalid, refused.Code)
			require.Len(t, refused.Problems, 1)
			assert.Equal(t, 8, refused.Problems[0].Line)
			assert.Contains(t, refused.Problems[0].Message, c.hint)
			assert.Equal(t, http.StatusNotFound, w.Send(http.MethodGet, "/workflows/"+c.id, nil).Status)

			w.ForcePush(strings.Replace(file, "events:", "events:\n      on_enter: [{type: auto_start_agent}]", 1))
			id := w.Create(harness.On(c.id), harness.At("review"), harness.Assignee("dev"), harness.Reviewers("ada")).ID
			w.Session(id, "ada").Approve(id)
			task := dev.Claim(id).Finish()
			assert.Equal(t, "review", task.StepID, "forced in, it yields to neither a verdict nor a turn")
			assert.Equal(t, policy.Stuck, task.Quorum.State)
		}
	})
}
