package e2e

import (
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/test/binary"
)

func TestWorkersAndOneSignOffTakeATaskThroughRejectionToDone(t *testing.T) {
	p := newProject(t)
	p.ok("workflow push", example("two-reviewers-and-a-person.yaml"))
	var workers []*binary.Process
	for name := range agents {
		key := strings.TrimSpace(p.ok("agent add", name))
		workers = append(workers, p.with(key).Start(t, append([]string{"work", "--"}, agentProgram(t, name)...)...))
	}
	id := strings.TrimSpace(p.ok("task create Retry --workflow two-reviewers-and-a-person --assignee coder --reviewer lenient --reviewer strict"))
	ci := p.admin.Start(t, "task", "wait", id)

	p.ok("task wait --step sign-off", id)
	shown := p.ok("task show", id)
	assert.Contains(t, shown, "Retries three times.", "the runner was given the reviewer's reasons")
	assert.Contains(t, shown, "Waiting for admin")
	ci.Await("Waiting for admin")
	assert.Contains(t, p.ok("task approve --round 5", id), "is at step done")
	assert.Equal(t, "r2\n", ci.Wait().Stdout)

	trail, err := p.server.Admin.Activity(t.Context(), id, api.Page{})
	require.NoError(t, err)
	var moves []string
	for _, line := range trail.Activity {
		if details := line.Details.(map[string]any); line.Action == "task_moved" {
			moves = append(moves, details["cause"].(string)+" to "+details["to"].(string))
		}
	}
	assert.Equal(t, []string{"turn to review", "quorum to work", "turn to review", "quorum to sign-off", "quorum to done"}, moves)
	assert.Equal(t, "r2", p.task(id).Handoff.Revision)
	for _, worker := range workers {
		assert.Zero(t, worker.Stop().Code)
	}
}

func TestTheDemoPlaysAndExitsWhenThereIsNoTerminal(t *testing.T) {
	t.Parallel()
	temporary := t.TempDir()
	story := binary.Shell{Dir: temporary}.With("TMPDIR="+temporary).OK(t, "demo")
	assert.Regexp(t, `(?s)scripts, not models.*rejected over MCP.*Reworked.*rate-limit moves to done.*v2 is released.*Waiting for admin.*is stuck: .*Board: http://127`, story)
	left, err := os.ReadDir(temporary)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestTheDemoKeepsServingAndItsAgentsKeepWorking(t *testing.T) {
	t.Parallel()
	demo := binary.Shell{}.Start(t, "demo", "--serve")
	demo.Await("Ctrl-C")
	link := regexp.MustCompile(`(http://\S+)/#key=(\S+)`).FindStringSubmatch(demo.Stdout.String())
	visitor := client.Client{URL: link[1], Credential: link[2]}
	for id, state := range map[string]string{"rate-limit": "clear", "csv-export": "awaiting", "drop-table": "stuck"} {
		snapshot, err := visitor.Snapshot(t.Context(), id)
		require.NoError(t, err)
		assert.EqualValues(t, state, snapshot.State, id)
	}

	_, err := visitor.RequestChanges(t.Context(), "csv-export", api.ChangeRequest{Comment: "Quote the commas.\x1b[2J"})
	require.NoError(t, err)
	demo.Await("as admin asked: Quote the commas.")
	demo.Signal(syscall.SIGINT)
	result := demo.Wait()
	assert.Zero(t, result.Code, result.Stderr)
	assert.NotContains(t, result.Stdout, "\x1b")
}
