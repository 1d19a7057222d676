package stories

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/test/harness"
)

// requiring stores a workflow with one gate, and returns the option that creates a task there.
func requiring(w *harness.World, workflowID string, requirements ...string) harness.TaskOption {
	w.Push(fmt.Sprintf("{id: %s, steps: [{id: work}, {id: review, gate: {require: [%s]}}, {id: done}]}", workflowID, strings.Join(requirements, ", ")))
	return func(task *api.NewTask) { task.WorkflowID, task.StepID = &workflowID, "review" }
}

const twoOfBackend = "{name: Backend, groups: [backend], count: 2}"

func TestWhatWaitsOnMeIncludesWhatWaitsOnMyGroups(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		ann := w.Person("ann")
		w.Group("backend", "ann", "ben", "cat")
		w.Group("leads", "ann", "lee")
		backend := requiring(w.World, "backend", twoOfBackend)
		everyWay := requiring(w.World, "every-way", twoOfBackend, "{groups: [leads], count: 1}", "{people: [ann]}")
		w.Create(harness.ID("group"), backend)
		w.Create(harness.ID("seat"), harness.At("review"), harness.Reviewers("@ann"))
		ann.Create(harness.ID("own"), backend)
		w.Create(harness.ID("every-way"), everyWay)
		ann.Approve(w.Create(harness.ID("approved"), backend).ID)
		w.Deliver()
		waitingOn := func(person string, limit int) []string {
			return pagedTaskIDs(t, w.World, api.TaskFilter{WaitingOn: person}, limit)
		}

		for _, limit := range []int{1, 0} {
			assert.Equal(t, []string{"group", "seat", "every-way"}, waitingOn("ann", limit))
		}
		assert.Equal(t, []string{"group", "own", "every-way", "approved"}, waitingOn("ben", 0))
		assert.Equal(t, []string{"group"}, idsOfTasks(w.Tasks(api.TaskFilter{WaitingOn: "ann", WorkflowID: "backend"})))

		w.Group("backend", "ben", "cat")
		assert.Equal(t, []string{"seat", "every-way"}, waitingOn("ann", 0))
	})
}

func TestAChangeOfMembersReachesOpenTasksBothWays(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		w.Person("ben")
		w.Group("backend", "ann", "ben")
		id := w.Create(requiring(w, "flow", twoOfBackend)).ID
		becomes := func(state policy.State, requirement string) {
			t.Helper()
			w.AwaitListed(api.TaskFilter{State: string(state)}, id)
			require.Equal(t, []string{requirement}, w.Requirements(id))
		}

		w.Group("backend", "ann")
		becomes(policy.Stuck, "Backend unmeetable")
		w.Group("backend", "ann", "ben")
		becomes(policy.Awaiting, "Backend pending")
		w.SetDisabled("ben", true)
		becomes(policy.Stuck, "Backend unmeetable")
		w.SetDisabled("ben", false)
		becomes(policy.Awaiting, "Backend pending")
		require.NoError(t, w.API.DeleteGroup(t.Context(), "backend"))
		becomes(policy.Stuck, "Backend unmeetable")
	})
}

func TestAChangeOfMembersReachesMoreTasksThanOneRequestCan(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		gate, tasks := requiring(w.World, "flow", twoOfBackend), w.Size(60, 26)
		for range tasks {
			w.Create(gate)
		}
		w.Deliver()

		w.Group("backend", "ann", "ben")
		w.Deliver()
		assert.Len(t, w.Tasks(api.TaskFilter{State: string(policy.Awaiting), Brief: true}), tasks)
	})
}

// No stream runs, so the verdict that would pass the gate has to find out for itself.
func TestAnApprovalCountsOnlyWhileItsDeciderIsAMember(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		ann, ben, cat, dan := w.Person("ann"), w.Person("ben"), w.Person("cat"), w.Person("dan")
		w.Group("backend", "ann", "ben", "cat")
		id := w.Create(requiring(w.World, "flow", twoOfBackend)).ID
		approvedBy := func() []string { return w.Snapshot(id).Requirements[0].ApprovedBy }
		ann.Approve(id)
		require.False(t, dan.Approve(id).Counted)

		w.Group("backend", "ben", "cat", "dan")
		ben.Approve(id)
		assert.Equal(t, []string{"ben"}, approvedBy(), "ann has left, and dan approved before he joined")

		w.SetDisabled("ben", true)
		cat.Approve(id)
		assert.Equal(t, []string{"cat"}, approvedBy())

		dan.Approve(id)
		assert.Equal(t, "done released", placeOf(w.World, id))
	})
}

func TestALabelAppliesAtOnceAndTakingItOffLiftsNothing(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		uma, ann := w.Person("uma"), w.Person("ann")
		id := uma.Create(requiring(w, "flow", "{name: Ann, people: [ann]}", "{name: Legal, people: [lex], when: {labels: [legal]}}")).ID
		label := func(labels ...string) api.Task {
			return harness.Must(uma.API.EditTask(t.Context(), id, api.TaskEdit{Labels: new(append([]string{}, labels...))}))(t)
		}
		assert.Equal(t, []string{"Ann pending", "Legal skipped"}, w.Requirements(id))

		assert.Equal(t, "the task was labelled legal", label("Legal").Quorum.Requirements[1].Why)
		assert.Empty(t, label().Labels)
		ann.Approve(id)
		assert.Equal(t, []string{"Ann met", "Legal pending"}, w.Requirements(id))
	})
}

func TestOnlyTheChangedPathsThatAnAdminListsCanSkipARequirement(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		uma := w.Person("uma")
		gate := requiring(w, "flow", "{name: Ann, people: [ann]}",
			`{name: Code, people: [ben], unless: {only_paths: ["docs/**"]}}`, `{name: Auth, people: [sam], when: {paths: ["auth/**"]}}`)
		all, fewest := []string{"Ann pending", "Code pending", "Auth pending"}, []string{"Ann pending", "Code skipped", "Auth skipped"}

		id := uma.Create(gate, harness.Revision("A", "docs/guide.md")).ID
		assert.Equal(t, all, w.Requirements(id))
		w.Submit(id, "A", "docs/guide.md")
		assert.Equal(t, fewest, w.Requirements(id))
		uma.Submit(id, "B", "docs/guide.md")
		assert.Equal(t, all, w.Requirements(id), "the admin's word was for other work")

		requirements := w.Submit(id, "C", "docs/guide.md", "docs/../auth/login.go").Task.Quorum.Requirements
		assert.Equal(t, "auth/login.go is outside docs/**", requirements[1].Why)
		assert.Equal(t, "auth/login.go matches auth/**", requirements[2].Why)
	})
}

func TestTheSweepRemindsAndEscalatesOnceAndNeverApproves(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		lee := w.Person("lee")
		w.Group("backend", "ben")
		w.Group("leads", "lee")
		w.Push(`{id: timed, steps: [{id: work}, {id: review, gate: {remind_after: 4h, require: [
			{name: Backend, groups: [backend], count: 1, escalate: {after: 1d, groups: [leads]}}]}}, {id: done}]}`)
		id := w.Create(harness.On("timed"), harness.At("review")).ID
		toldAfter := func(d time.Duration) []api.Details {
			w.Clock.Advance(d)
			w.Sweep()
			return harness.Map(w.Activity(id, "task_reminded", "task_escalated"), func(l harness.Line) api.Details { return l.Details })
		}
		waitingOnLee := api.TaskFilter{WaitingOn: "lee"}
		reminder, escalation := api.Details{Groups: []string{"backend"}}, api.Details{Requirement: "Backend", Groups: []string{"leads"}}

		assert.Empty(t, toldAfter(3*time.Hour))
		assert.Equal(t, []api.Details{reminder}, toldAfter(time.Hour))
		assert.False(t, lee.Approve(id).Counted)
		assert.Empty(t, w.Tasks(waitingOnLee))

		assert.Equal(t, []api.Details{reminder, escalation}, toldAfter(20*time.Hour))
		assert.Equal(t, []api.Details{reminder, escalation}, toldAfter(30*24*time.Hour))
		assert.Equal(t, []string{id}, idsOfTasks(w.Tasks(waitingOnLee)))
		assert.Equal(t, []string{"Backend pending"}, w.Requirements(id))
		assert.True(t, lee.Approve(id).TransitionApplied)
	})
}
