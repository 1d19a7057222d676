package faults_test

import (
	"context"
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/test/harness"
)

// audit checks a load that has stopped, on a service that is well again.
func (l *load) audit() {
	l.t.Helper()
	for _, task := range l.tasks {
		_, err := l.do(0, request{task: task, verb: look}, "")
		require.NoError(l.t, err)
		for _, guard := range l.Snapshot(task).Guards {
			require.False(l.t, guard.Satisfied, "task %s rests on a satisfied gate (seed %d)", task, *seed)
		}
	}
	l.auditVerdicts()
	l.auditOrder()
	l.Await("the lists match the tasks", l.listsMatch)
}

// auditVerdicts checks that an acknowledged verdict is stored once, as it was answered, and any other at most once.
func (l *load) auditVerdicts() {
	l.t.Helper()
	stored := map[string][]api.Decision{}
	for _, task := range l.tasks {
		for _, line := range l.Activity(task, "task_decision_recorded") {
			require.Contains(l.t, l.verdicts, line.Decision.Comment, "nobody sent this verdict")
			stored[line.Decision.Comment] = append(stored[line.Decision.Comment], line.Decision)
		}
	}
	for comment, recorded := range l.verdicts {
		if recorded == nil {
			assert.LessOrEqual(l.t, len(stored[comment]), 1, "%s (seed %d)", comment, *seed)
		} else {
			assert.Equal(l.t, []api.Decision{recorded.Decision}, stored[comment], "%s (seed %d)", comment, *seed)
		}
	}
}

func (l *load) auditOrder() {
	l.t.Helper()
	result, info := porcupine.CheckOperationsVerbose(model, l.history, harness.Patience)
	if result == porcupine.Ok {
		return
	}
	page := harness.Must(os.CreateTemp("", "quorate-history-*.html"))(l.t)
	defer page.Close()
	require.NoError(l.t, porcupine.Visualize(model, info, page))
	require.Failf(l.t, "no order of the requests explains their answers", "%s, with seed %d; %s shows the history", result, *seed, page.Name())
}

// listsMatch shows that the stream lost nothing: each task is listed under the step that it stands at.
func (l *load) listsMatch() bool {
	for _, id := range l.tasks {
		listed := l.Tasks(api.TaskFilter{WorkflowID: "gate", StepID: l.Snapshot(id).StepID, Brief: true})
		if !slices.ContainsFunc(listed, func(task api.Task) bool { return task.ID == id }) {
			return false
		}
	}
	return true
}

func assertUnavailable(t *testing.T, answer harness.Response) {
	t.Helper()
	assert.Equal(t, http.StatusServiceUnavailable, answer.Status, answer.Body)
	assert.Equal(t, refusal.Unavailable, answer.Refusal().Code)
	assert.NotEmpty(t, answer.Header.Get("Retry-After"))
}

// assertGaveUpEarly checks that requests failed without waiting for their deadline. It needs no stopwatch.
func assertGaveUpEarly(t *testing.T, log string) {
	t.Helper()
	assert.NotContains(t, log, context.DeadlineExceeded.Error())
}
