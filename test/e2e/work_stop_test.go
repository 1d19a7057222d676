package e2e

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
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
	assert.Equal(t, "work", p.task("t").StepID)
}

func TestACommandThatVotesAndNeverExitsIsStopped(t *testing.T) {
	p := newProject(t, "lenient")
	p.ok("task create Title --id t --step review --reviewer lenient")
	result := p.as("lenient").With(onPath(t, "quorate")).Run(t, "work", "--once", "--lease", "4s", "sh", "-c", "quorate task approve t; sleep 600")
	assertFails(t, result, 0, "had not exited")
	assert.Equal(t, "approval", p.task("t").StepID)
}
