package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// project is a running server, and a folder that its commands run in.
type project struct {
	t      *testing.T
	server *binary.Server
	dir    string
	admin  binary.Shell
	keys   map[string]string
}

func newProject(t *testing.T, agents ...string) *project {
	t.Parallel()
	p := &project{t: t, server: binary.Shell{}.Serve(t), dir: t.TempDir(), keys: map[string]string{}}
	p.admin = p.with(p.server.Admin.Credential)
	for _, id := range agents {
		_, err := p.server.Admin.AddAgent(t.Context(), api.NewAgent{ID: id})
		require.NoError(t, err)
		key, err := p.server.Admin.CreateKey(t.Context(), api.NewKey{Role: api.AgentRole, Subject: id})
		require.NoError(t, err)
		p.keys[id] = key.Secret
	}
	return p
}

func (p *project) with(key string) binary.Shell {
	shell := p.server.As(key).With("TMPDIR=" + p.dir)
	shell.Dir = p.dir
	return shell
}

func (p *project) as(agent string) binary.Shell { return p.with(p.keys[agent]) }

// person returns the shell of a new key.
func (p *project) person(id string, role api.Role) binary.Shell {
	p.t.Helper()
	key, err := p.server.Admin.CreateKey(p.t.Context(), api.NewKey{Role: role, Subject: id})
	require.NoError(p.t, err)
	p.keys[id] = key.Secret
	return p.as(id)
}

// client acts as an agent or a person without starting a process, for the steps that only set a scene.
func (p *project) client(id string) client.Client { return p.server.Admin.As(p.keys[id]) }

func (p *project) push(workflow string) {
	p.t.Helper()
	_, err := p.server.Admin.PushWorkflows(p.t.Context(), []byte(workflow), false, false)
	require.NoError(p.t, err)
}

// ok runs a command line, which has no quoting, as the admin.
func (p *project) ok(line string, more ...string) string {
	p.t.Helper()
	return p.admin.OK(p.t, append(strings.Fields(line), more...)...)
}

func (p *project) run(line string, more ...string) binary.Result {
	p.t.Helper()
	return p.admin.Run(p.t, append(strings.Fields(line), more...)...)
}

// work starts a worker whose command is a shell script.
func (p *project) work(agent, flags, script string) *binary.Process {
	p.t.Helper()
	return p.as(agent).Start(p.t, append(strings.Fields("work "+flags), "--", "sh", "-c", script)...)
}

// assign creates a task for the agent called coder.
func (p *project) assign(id string) {
	p.t.Helper()
	_, err := p.server.Admin.CreateTask(p.t.Context(), api.NewTask{ID: id, Title: "Title of " + id, Assignee: "coder"})
	require.NoError(p.t, err)
}

func (p *project) task(id string) api.Task {
	p.t.Helper()
	task, err := p.server.Admin.Task(p.t.Context(), id)
	require.NoError(p.t, err)
	return task
}

func (p *project) runs(id string) []api.Run {
	p.t.Helper()
	list, err := p.server.Admin.Runs(p.t.Context(), id, api.Page{})
	require.NoError(p.t, err)
	return list.Runs
}

func (p *project) write(name, content string) {
	p.t.Helper()
	require.NoError(p.t, os.WriteFile(filepath.Join(p.dir, name), []byte(content), 0o700))
}

// read waits for a command to write a file.
func (p *project) read(name string) string {
	p.t.Helper()
	var data []byte
	harness.Await(p.t, name+" is written", func() bool {
		data, _ = os.ReadFile(filepath.Join(p.dir, name))
		return strings.HasSuffix(string(data), "\n")
	})
	return strings.TrimSpace(string(data))
}

// untilReleased is a line of shell that holds a turn open until the test writes the file "release".
const untilReleased = "while [ -d \"$TMPDIR\" ] && [ ! -e release ]; do sleep 0.1; done"

func awaitGone(t *testing.T, pid string) {
	t.Helper()
	harness.Await(t, "process "+pid+" ends", func() bool {
		if stat, err := os.ReadFile(fmt.Sprintf("/proc/%s/stat", pid)); err == nil {
			return strings.Contains(string(stat), ") Z ") // In a container, nothing may reap an orphan.
		}
		return exec.Command("sh", "-c", "kill -0 "+pid).Run() != nil
	})
}

func assertFails(t *testing.T, result binary.Result, code int, message string) {
	t.Helper()
	assert.Equal(t, code, result.Code, result.Stderr)
	assert.Contains(t, result.Stderr, message)
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

func example(name string) string { return testenv.InProject("examples", name) }
