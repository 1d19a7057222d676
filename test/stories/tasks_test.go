package stories

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/test/harness"
)

func TestATaskIsCreatedAndEdited(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Agents("dev", "ada")
		response := w.Send(http.MethodPost, "/tasks", `{
			"id": "rate limit ü", "title": "Add rate limiting", "description": "Per key.", "assignee_agent_profile_id": "dev",
			"reviewers": ["ada", "ada"], "approvers": [{"user_id": "maya"}], "handoff": {"url": "https://example.com/pull/1"}
		}`)
		require.Equal(t, http.StatusCreated, response.Status, response.Body)

		task := w.Task("rate limit ü")
		assert.Equal(t, []string{"office-default", "work", "dev", "Per key."}, []string{task.WorkflowID, task.StepID, task.Runner, task.Description})
		assert.Equal(t, api.Handoff{URL: "https://example.com/pull/1"}, task.Handoff)
		assert.Equal(t, []api.Party{{AgentID: "ada"}, {UserID: "maya"}}, harness.Map(task.Seats, func(s api.Seat) api.Party { return s.Party }))

		edit := func(in api.TaskEdit) []string {
			edited := harness.Must(w.API.EditTask(t.Context(), task.ID, in))(t)
			assert.Equal(t, edited, w.Task(task.ID))
			return []string{edited.Title, edited.Description}
		}
		assert.Equal(t, []string{"Add rate limiting", ""}, edit(api.TaskEdit{Description: new("")}))
		assert.Equal(t, []string{"Limit rates", ""}, edit(api.TaskEdit{Title: new("Limit rates")}))
	})
}

func TestADeletedTaskLeavesNothingToTheNextOfItsID(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada", "bob")
		request := []harness.TaskOption{harness.ID("t"), harness.At("review"), harness.Reviewers("ada", "bob")}
		w.Create(request...)
		fresh := harness.Map(w.Activity("t"), func(l harness.Line) string { return l.Action })
		ada := w.Session("t", "ada")
		ada.Approve("t")
		ada.Approve("t")
		w.Deliver()

		require.NoError(t, w.API.DeleteTask(t.Context(), "t"))
		assert.Equal(t, http.StatusNotFound, w.Send(http.MethodGet, "/tasks/t", nil).Status)
		assert.Empty(t, w.Tasks(api.TaskFilter{}))

		// The id is taken again before the stream has cleared the old history away.
		w.Create(request...)
		for range 2 {
			assert.Empty(t, w.AllDecisions("t"))
			assert.Equal(t, fresh, harness.Map(w.Activity("t"), func(l harness.Line) string { return l.Action }))
			assert.Equal(t, http.StatusUnauthorized, ada.Send(http.MethodPost, "/tasks/t/approve", nil).Status)
			w.Deliver()
		}
		assert.Equal(t, []api.Task{w.Task("t")}, w.Tasks(api.TaskFilter{}))
	})
}

func TestOnlyAnAdminWithAReasonMovesATaskOverAGate(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		maya := w.Person("maya")
		_, err := maya.API.CreateTask(t.Context(), harness.NewTask(harness.At("approval")))
		harness.Refused(t, refusal.Forbidden, err)

		id := maya.Create(harness.At("backlog")).ID
		round := maya.Move(id, "review").Round
		assert.Equal(t, round, maya.Move(id, "review").Round, "a move to its own step does nothing")

		_, err = maya.API.Move(t.Context(), id, api.ManualMove{StepID: "approval", Reason: "Please."})
		assert.Contains(t, harness.Refused(t, refusal.Forbidden, err), "gate")
		_, err = w.API.Move(t.Context(), id, api.ManualMove{StepID: "done"})
		assert.Contains(t, harness.Refused(t, refusal.Invalid, err), "reason")

		harness.Must(w.API.Move(t.Context(), id, api.ManualMove{StepID: "done", Reason: "The site is down."}))(t)
		harness.Must(maya.API.Move(t.Context(), id, api.ManualMove{StepID: "work"}))(t)
		assert.Equal(t, []string{"backlog > review (manual)", "review > done (override)", "done > work (manual)"}, w.Moves(id))
		override := w.Activity(id, "task_moved")[1]
		assert.Equal(t, "admin: The site is down.", override.ActorID+": "+override.Details.Reason)
	})
}

func TestTasksAreListedOpenAndNewestFirstAndFiltered(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		other := w.Push(reviewGate("other", onQuorum("all_approve", "done")))
		w.Create(harness.ID("working"))
		w.Create(harness.ID("waiting"), harness.At("review"), harness.Reviewers("@maya"))
		w.Create(harness.ID("stuck"), harness.At("review"), harness.On(other))
		w.Create(harness.ID("passed"), harness.At("review"), harness.On(other), harness.Reviewers("@maya"))
		w.Person("maya").Approve("passed")

		idOf := func(task api.Task) string { return task.ID }
		for filter, ids := range map[api.TaskFilter][]string{
			{}:                                    {"stuck", "waiting", "working", "passed"},
			{WorkflowID: other}:                   {"stuck", "passed"},
			{StepID: "done"}:                      {"passed"},
			{WorkflowID: other, StepID: "review"}: {"stuck"},
			{State: "clear"}:                      {"working", "passed"},
			{State: "awaiting"}:                   {"waiting"},
			{State: "awaiting", StepID: "review"}: {"waiting"},
			{State: "stuck"}:                      {"stuck"},
			{State: "stuck", WorkflowID: "none"}:  nil,
			{WaitingOn: "maya"}:                   {"waiting"},
		} {
			w.Await(fmt.Sprintf("%+v lists %v", filter, ids), func() bool {
				return slices.Equal(harness.Map(w.Tasks(filter), idOf), ids)
			})
		}

		oneByOne := pagedBy(t, 1, func(p api.Page) (api.TaskList, error) { return w.API.Tasks(t.Context(), api.TaskFilter{}, p) },
			func(l api.TaskList) []api.Task { return l.Tasks })
		assert.Equal(t, w.Tasks(api.TaskFilter{}), oneByOne)
		brief := w.Tasks(api.TaskFilter{WaitingOn: "maya", Brief: true})[0]
		assert.Empty(t, brief.Seats)
		assert.NotEmpty(t, brief.Title)
	})
}
