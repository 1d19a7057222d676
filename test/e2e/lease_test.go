package e2e

import (
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
)

// shortLease keeps these tests quick, and still leaves a loaded machine time for a heartbeat.
const shortLease = "--lease 4s"

func TestAKilledWorkersRunIsTakenUpAndItsTokenRefused(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("t")
	first := p.work("coder", shortLease, `echo "$QUORATE_TOKEN" > token; echo $$ > pid; `+untilReleased)
	stale, pid := p.server.Admin.As(p.read("token")), p.read("pid")
	first.Kill()
	if runtime.GOOS == "linux" {
		awaitGone(t, pid)
	}

	second := p.work("coder", "--task t", `echo Second try. > "$QUORATE_HANDOFF"; `+untilReleased)
	second.Await("started at step work")
	assert.Equal(t, 2, p.runs("t")[0].Attempt)
	_, err := stale.EndTurn(t.Context(), "t", api.TurnEnd{Handoff: api.Handoff{Summary: "First try."}})
	assert.True(t, refusal.Unauthenticated.Is(err), "%v", err)

	p.write("release", "")
	second.Await("finished; the task is at step review")
	assert.Equal(t, "Second try.", p.task("t").Handoff.Summary)
}

func TestHeartbeatsHoldARunPastItsLease(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("t")
	result := p.work("coder", "--once --task t "+shortLease, "sleep 6").Wait()
	assert.Contains(t, result.Stderr, "finished; the task is at step review")
}

func TestCancellingARunStopsItsCommandAndTheChildren(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("t")
	worker := p.work("coder", "--task t "+shortLease, `
		(trap '' TERM; sleep 600 & echo $! > stubborn; wait) &
		trap 'echo asked > term; exit 0' TERM
		echo $$ > parent; wait`)
	parent, stubborn := p.read("parent"), p.read("stubborn")
	p.ok("task move t --step backlog")

	worker.Await("stopped: the run is cancelled")
	assert.Equal(t, "asked", p.read("term"), "TERM comes before KILL")
	awaitGone(t, parent)
	awaitGone(t, stubborn)
	assert.Equal(t, "backlog", p.task("t").StepID)
}

func TestACancellationDoesNotWaitForAHeartbeat(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("t")
	worker := p.work("coder", "--lease 1h", `echo $$ > pid; exec sleep 600`)
	pid := p.read("pid")
	p.ok("task move t --step backlog")
	worker.Await("stopped: the run is cancelled")
	awaitGone(t, pid)
}

func TestARefusedTokenStopsTheCommandAndTheWorkerGoesOn(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("doomed")
	worker := p.work("coder", shortLease, `[ "$QUORATE_TASK_ID" = next ] || { echo $$ > pid; exec sleep 600; }`)
	pid := p.read("pid")
	require.NoError(t, p.server.Admin.DeleteTask(t.Context(), "doomed"))
	awaitGone(t, pid)
	p.assign("next")
	worker.Await("task next, round 1, runner: finished")
}

func TestAReviewerWhoseVerdictClosedTheRoundEndsByItself(t *testing.T) {
	p := newProject(t, "lenient")
	p.ok("task create Title --id t --step review --reviewer lenient")
	script := `"$@" && sleep 3 && echo tidied up`
	args := append(strings.Fields("work --once --task t "+shortLease+" -- sh -c"), script, "sh")
	assert.Equal(t, "tidied up\n", p.as("lenient").OK(t, append(args, agentProgram(t, "lenient")...)...))
	assert.Equal(t, "approval", p.task("t").StepID)
}

func TestAWorkerThatIsStoppedGivesItsRunBack(t *testing.T) {
	p := newProject(t, "coder")
	for id, signal := range map[string]syscall.Signal{"int": syscall.SIGINT, "term": syscall.SIGTERM} {
		p.assign(id)
		// The command answers TERM with success, which must not pass for finished work.
		worker := p.work("coder", "--lease 1h --task "+id, `trap 'exit 0' TERM; echo $$ > "$QUORATE_TASK_ID"; `+untilReleased)
		pid := p.read(id)
		worker.Signal(signal)
		assert.Zero(t, worker.Wait().Code)
		awaitGone(t, pid)
		run := p.runs(id)[0]
		assert.Equal(t, api.Queued, run.Status)
		assert.Zero(t, run.Failures)
	}
}

func TestWorkersAndWaitRideOutAServerRestart(t *testing.T) {
	p := newProject(t, "coder", "idle")
	p.assign("t")
	busy := p.work("coder", "--lease 1h", untilReleased+`; echo Done in the dark. > "$QUORATE_HANDOFF"`)
	idle := p.work("idle", "", "true")
	ci := p.admin.Start(t, "task", "wait", "t", "--step", "review")
	idle.Await("working as")
	ci.Await("coder (runner) is taking its turn")
	busy.Await("started at step work")

	p.server.Kill()
	p.write("release", "")
	busy.Await("trying again")
	idle.Await("trying again")
	ci.Await("trying again")
	p.server.Restart()

	assert.Zero(t, ci.Wait().Code)
	assert.Equal(t, "Done in the dark.", p.task("t").Handoff.Summary)
	p.ok("task create Title --assignee idle")
	idle.Await("finished")
}

func TestHeartbeatsResumeAfterAServerRestart(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("t")
	worker := p.work("coder", "--task t --lease 15s", untilReleased)
	worker.Await("started at step work")
	p.server.Kill()
	worker.Await("runner: no answer")
	p.server.Restart()
	worker.Await("runner: the server answers again")
	p.write("release", "")
	worker.Await("finished; the task is at step review")
}
