package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/test/binary"
	"quorate/test/harness"
)

func TestTheCommandGetsItsTurnButNoKey(t *testing.T) {
	p := newProject(t, "coder", "other")
	p.assign("t")
	key := p.keys["coder"]
	out := p.as("coder").With("COPY="+key, "HEADER=Bearer "+key, "OTHER="+p.keys["other"], "AUTH_HEADER=Bearer "+p.server.Admin.Credential,
		`JSON={"key":"`+p.keys["other"]+`"}`, "QUORATE_DATA=somewhere", "KEPT=yes").
		OK(t, "work", "--once", "sh", "-c", `env; cat; echo "$0"; echo Plain words. > "$QUORATE_HANDOFF"`, "$HOME; no shell")

	for _, want := range []string{
		"QUORATE_MCP_URL=" + p.server.URL + "/mcp\n", "QUORATE_TOKEN=ey", "QUORATE_TASK_ID=t\n", "QUORATE_ROLE=runner\n",
		"KEPT=yes\n", "# Title of t\n", "$HOME; no shell\n",
	} {
		assert.Contains(t, out, want)
	}
	assert.NotContains(t, out, "qk_")
	assert.NotContains(t, out, "QUORATE_KEY")
	assert.NotContains(t, out, "QUORATE_DATA")
	assert.Equal(t, api.Handoff{Summary: "Plain words."}, p.task("t").Handoff)
	assert.Equal(t, "review", p.task("t").StepID)
}

func TestWorkClaimsNothingWhenItIsSetUpWrongly(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("t")
	beside := binary.Shell{Env: []string{"QUORATE_URL=" + p.server.URL, "QUORATE_DATA=" + string(p.server.Folder)}}
	assertFails(t, beside.Run(t, "work", "--", "true"), 1, "set QUORATE_KEY to an agent's key")
	assertFails(t, p.run("work -- true"), 1, "not an agent's key")
	assertFails(t, p.as("coder").Run(t, "work", "--", "sh -c true"), 1, "no shell is used")
	assertFails(t, p.as("coder").Run(t, "work", "--task", "absent", "--", "true"), 1, `no task "absent"`)
	assertFails(t, p.as("coder").Run(t, "work", "--git", "true"), 1, "started in a repository")
	for flag, complaint := range map[string]string{"--remote=origin": "needs --git", "--concurrency=0": "at least 1", "--timeout=-1s": "negative"} {
		assertFails(t, p.as("coder").Run(t, "work", flag, "true"), 2, complaint)
	}
	assert.Zero(t, p.runs("t")[0].Attempt)
}

func TestOnceTakesOneRunOrNone(t *testing.T) {
	p := newProject(t, "coder", "other")
	p.assign("first")
	p.assign("second")
	assertFails(t, p.work("coder", "--once --task second", "exit 7").Wait(), 1, "exit status 7")
	assert.Equal(t, api.Failure{Cause: api.FailureExitCode, ExitCode: 7}, p.runs("second")[0].Failure)
	assert.Zero(t, p.runs("first")[0].Attempt)

	idle := p.work("other", "--once", "true").Wait()
	assert.Zero(t, idle.Code)
	assert.Contains(t, idle.Stderr, "no run is queued")

	p.ok("task wake second --agent coder")
	assert.Zero(t, p.work("coder", "--once --task second", "true").Wait().Code)
	assert.Equal(t, "review", p.task("second").StepID)
}

func TestAWorkerTakesAsManyTurnsAtATimeAsItIsTold(t *testing.T) {
	p := newProject(t, "coder")
	for _, id := range []string{"a", "b", "c"} {
		p.assign(id)
	}
	worker := p.work("coder", "--concurrency 2", `echo > "$QUORATE_TASK_ID"; `+untilReleased)
	p.read("a")
	p.read("b")
	assert.Equal(t, api.Queued, p.runs("c")[0].Status)
	p.write("release", "")
	for _, id := range []string{"a", "b", "c"} {
		worker.Await("task " + id + ", round 1, runner: finished")
	}
}

func TestAUsageLimitSlowsTheWorkerAndItsRunsAreTriedAgain(t *testing.T) {
	p := newProject(t, "coder")
	ids := []string{"a", "b", "c", "d", "e", "f", "g", "h"}
	for _, id := range ids {
		p.assign(id)
	}
	worker := p.work("coder", "", `[ -e lifted ] || { echo hunter2; echo hunter2 >&2; kill -9 $$; }`)
	worker.Await("no run is claimed for 1s")
	worker.Await("no run is claimed for 2s")
	assert.Zero(t, p.runs("h")[0].Attempt)
	p.write("lifted", "")
	assert.Equal(t, api.Failure{Cause: api.FailureSignal, Signal: 9}, p.runs("a")[0].Failure)
	assert.NotContains(t, p.ok("task show a --json"), "hunter2")
	for _, id := range ids {
		worker.Await("task " + id + ", round 1, runner: finished")
	}
}

func TestOneCommandWakesAnAgentsFailedRuns(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("t")
	assert.Equal(t, "No run of coder has failed.\n", p.ok("agent wake coder"))
	assertFails(t, p.work("coder", "--once --task t", "false").Wait(), 1, "exit status 1")
	harness.Await(t, "the run is woken", func() bool { return p.ok("agent wake coder") == "Woke coder as runner on task t.\n" })
	assert.Contains(t, p.work("coder", "--once --task t", "true").Wait().Stderr, "finished")
}

func TestACommandThatCannotStartDoesNotFailTheWholeQueue(t *testing.T) {
	p := newProject(t, "coder")
	p.assign("first")
	p.assign("second")
	p.write("no-shebang", "echo hello\n")
	assertFails(t, p.as("coder").Run(t, "work", "--", "./no-shebang"), 1, "cannot be started")
	assert.ElementsMatch(t, []api.FailureCause{api.FailureCannotStart, ""}, []api.FailureCause{p.runs("first")[0].Failure.Cause, p.runs("second")[0].Failure.Cause})
}

func TestAHandoffThatCannotBeDeliveredFailsTheRunAndIsKept(t *testing.T) {
	p := newProject(t, "coder")
	for id, c := range map[string]struct{ handoff, complaint string }{
		"broken": {`{"summary": "cut off`, "starts like JSON"},
		"long":   {strings.Repeat("x", limits.MaxTextBytes+1), "limit of 64 KiB"},
	} {
		p.assign(id)
		p.write(id, c.handoff+"\n")
		result := p.work("coder", "--once --task "+id, `cp "$QUORATE_TASK_ID" "$QUORATE_HANDOFF"`).Wait()
		assertFails(t, result, 1, c.complaint)
		assert.Equal(t, api.FailureBadHandoff, p.runs(id)[0].Failure.Cause)
		kept := regexp.MustCompile(`kept in \S+/(quorate-turn-\S+)`).FindStringSubmatch(result.Stderr)
		require.NotNil(t, kept, result.Stderr)
		assert.Equal(t, c.handoff, p.read(kept[1]))
	}
}

func TestAReviewerThatEndsWithoutAVerdictIsPointedOut(t *testing.T) {
	p := newProject(t, "mute")
	p.ok("task create Title --id t --step review --reviewer mute")
	assert.Contains(t, p.work("mute", "--once --task t", "true").Wait().Stderr, "recorded no verdict")
	assert.Contains(t, p.ok("task show t"), "mute ended its turn without a verdict")
}

func TestAWorkerOnOneTaskWaitsToBeSeated(t *testing.T) {
	p := newProject(t, "coder")
	p.ok("task create Title --id t")
	worker := p.work("coder", "--task t", "true")
	worker.Await("not a participant")
	p.ok("task reassign t --agent coder")
	worker.Await("finished; the task is at step review")
}

func TestAWorkerExitsWhenItsKeyIsRevoked(t *testing.T) {
	p := newProject(t, "coder")
	worker := p.work("coder", "", "true")
	worker.Await("working as agent coder")
	assert.NotContains(t, p.ok("keys revoke", p.keys["coder"]), p.keys["coder"])
	assertFails(t, worker.Wait(), 1, "revoked")
}
