package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/test/binary"
)

// onPath returns a PATH on which this test binary goes by the names given.
func onPath(t *testing.T, names ...string) string {
	self, err := os.Executable()
	require.NoError(t, err)
	folder := t.TempDir()
	for _, name := range names {
		require.NoError(t, os.Symlink(self, filepath.Join(folder, name)))
	}
	return "PATH=" + folder + string(os.PathListSeparator) + os.Getenv("PATH")
}

func TestACommandWithoutItsTokenIsNotTheAdmin(t *testing.T) {
	p := newProject(t, "coder")
	p.ok("task create Title --id gated --step approval --approver-user admin")
	require.NoError(t, os.Symlink(string(p.server.Folder), filepath.Join(p.dir, ".quorate")))
	scripts := []string{
		"unset QUORATE_TOKEN; quorate task approve gated",
		"unset QUORATE_TOKEN; QUORATE_DATA=.quorate quorate task approve gated",
		"quorate keys create --role admin --subject admin",
	}
	if runtime.GOOS == "linux" {
		scripts = append(scripts, `env -i PATH="$PATH" QUORATE_URL="$QUORATE_URL" quorate task approve gated`)
	}
	worker := p.as("coder").With("QUORATE_DATA="+string(p.server.Folder), onPath(t, "quorate"))
	for _, script := range scripts {
		id := strings.TrimSpace(p.ok("task create Title --assignee coder"))
		assertFails(t, worker.Run(t, "work", "--once", "--task", id, "sh", "-c", script), 1, "never acts as the admin")
	}
	assert.Equal(t, "approval", p.task("gated").StepID)

	binary.Shell{Dir: p.dir, Env: []string{"QUORATE_URL=" + p.server.URL}}.OK(t, "task", "approve", "gated")
	assert.Equal(t, "done", p.task("gated").StepID, "outside a worker, the same command passes the gate")
}

func TestTheWorkersProcessShowsNoKey(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it reads /proc")
	}
	p := newProject(t, "coder", "other")
	p.assign("t")
	out := p.as("coder").With("OTHER="+p.keys["other"]).OK(t, "work", "--once", "sh", "-c",
		`worker=$(awk '/^PPid/ {print $2}' /proc/$PPID/status); cat /proc/$PPID/environ /proc/$worker/cmdline /proc/$worker/environ; true`)
	assert.Contains(t, out, "work\x00--once")
	assert.NotContains(t, out, "qk_")
}

func TestAKeyAmongTheArgumentsIsRefused(t *testing.T) {
	p := newProject(t, "coder")
	result := p.as("coder").Run(t, "work", "--once", "echo", "--header=Bearer "+p.server.Admin.Credential)
	assertFails(t, result, 1, "an argument holds a key")
	assert.NotContains(t, result.Stderr, "qk_")
}
