package e2e

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/test/harness"
)

func TestNoDescendantOutlivesItsTurnOrAKilledWorker(t *testing.T) {
	p := newProject(t, "coder")
	escape := ""
	if runtime.GOOS == "linux" {
		escape = "setsid"
	}
	// The daemon's parent exits at once.
	leaveDaemon := `(` + escape + ` sh -c 'echo $$ > "$QUORATE_TASK_ID"; exec sleep 600' &); until [ -s "$QUORATE_TASK_ID" ]; do sleep 0.1; done; `
	p.assign("ends")
	p.work("coder", "--task ends", leaveDaemon).Await("finished")
	awaitGone(t, p.read("ends"))

	p.assign("killed")
	worker := p.work("coder", "--task killed", `trap '' TERM; `+leaveDaemon+untilReleased)
	daemon := p.read("killed")
	worker.Kill()
	awaitGone(t, daemon)
}

func TestACommandThatHangsIsTimedOut(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("t")
	// It answers TERM with success, which must not pass for finished work.
	assertFails(t, p.work("coder", "--once --task t --timeout 1s", `trap 'exit 0' TERM; sleep 600 & wait`).Wait(), 1, "timed out after 1s")
	assert.Equal(t, api.FailureTimeout, p.runs("t")[0].Failure.Cause)

	p.write("timed.yaml", "{id: timed, steps: [{id: work, turn_timeout: 2s, events: {on_enter: [{type: auto_start_agent}]}}]}")
	p.ok("workflow push timed.yaml")
	p.ok("task create Title --id timed --workflow timed --assignee coder")
	assertFails(t, p.work("coder", "--once --task timed", "sleep 600").Wait(), 1, "timed out")
	harness.Await(t, "the server has failed the try", func() bool { return p.runs("timed")[0].Failure.Cause == api.FailureTimeout })
}

func TestACommandThatVotesAndNeverExitsIsStopped(t *testing.T) {
	p := newProject(t, "lenient", "absent")
	p.ok("task create Title --id closed --step review --reviewer lenient")
	p.ok("task create Title --id open --step review --reviewer lenient --reviewer absent")
	worker := p.as("lenient").With(onPath(t, "quorate")).
		Start(t, "work", "--concurrency", "2", "--lease", "4s", "sh", "-c", `quorate task approve "$QUORATE_TASK_ID"; sleep 600`)
	worker.Await("had not exited")
	worker.Await("task closed, round 1, reviewer: finished; the task is at step approval")
	worker.Await("task open, round 1, reviewer: finished; the task is at step review")
}
