package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/test/harness"
	"quorate/test/testenv"
)

var pageTasks = []string{"rate-limit", "csv-export", "dark-theme"}

// claude is a script that stands in for the model's program. It reaches the tools only through the page's settings file.
func claude(prompt string) error {
	var settings struct {
		MCPServers map[string]struct {
			URL     string
			Headers map[string]string
		}
	}
	text, err := os.ReadFile(os.Args[slices.Index(os.Args, "--mcp-config")+1])
	if err = errors.Join(err, json.Unmarshal([]byte(os.ExpandEnv(string(text))), &settings)); err != nil {
		return err
	}
	server := settings.MCPServers["quorate"]
	call := func(tool string, arguments map[string]any) error {
		return client.CallTool(context.Background(), server.URL, strings.TrimPrefix(server.Headers["Authorization"], "Bearer "), tool, arguments)
	}
	task := os.Getenv("QUORATE_TASK_ID")

	if os.Getenv("QUORATE_ROLE") == "reviewer" {
		diff, err := exec.Command("sh", "-c", regexp.MustCompile(`git diff \w+ HEAD`).FindString(prompt)).Output()
		if err != nil {
			return err
		}
		if strings.Contains(string(diff), "for ever") {
			return call(api.DecisionTool, map[string]any{"decision": "rejected", "reason": objection})
		}
		return call(api.DecisionTool, map[string]any{"decision": "approved", "reason": "Reads well."})
	}
	work := "Done."
	if task == "rate-limit" && !strings.Contains(prompt, objection) {
		work = "Retries for ever."
	}
	return errors.Join(os.WriteFile(task, []byte(work), 0o600), meetTheOtherRunners(task),
		call(api.HandOffTool, map[string]any{"summary": work, "revision": "main"}))
}

// meetTheOtherRunners returns once every task's runner has started, which proves that they work at the same time.
func meetTheOtherRunners(task string) error {
	started := filepath.Join(os.Getenv("HOME"), "started-")
	if err := os.WriteFile(started+task, nil, 0o600); err != nil {
		return err
	}
	for deadline := time.Now().Add(harness.Patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if all, _ := filepath.Glob(started + "*"); len(all) == len(pageTasks) {
			return nil
		}
	}
	return errors.New("the other runners never started")
}

func TestThePagesCommandsTakeThreeTasksFromRequestToMerge(t *testing.T) {
	p := newProject(t)
	p.useGit()
	p.git("config user.name Ada")
	p.git("config user.email ada@example.com")
	page, err := os.ReadFile(testenv.InProject("docs", "agents.md"))
	require.NoError(t, err)
	section := strings.Split(string(page), "\n## ")[1]
	var blocks []string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, block[1])
	}
	// Between the sign-off and the merge, something is added to a branch.
	const tamper = `git branch -f quorate/rate-limit "$(git commit-tree -p quorate/rate-limit -m Unjudged 'quorate/rate-limit^{tree}')"` + "\n"
	script := strings.Join(slices.Insert(blocks, len(blocks)-1, tamper), "")

	ctx, cancel := context.WithTimeout(t.Context(), harness.Patience)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-ec", "trap 'kill $(jobs -p); wait' EXIT\n"+script)
	shell.Dir, shell.Stdin = p.dir, strings.NewReader("y\ny\ny\n")
	shell.Env = []string{
		onPath(t, "quorate", "claude"), "HOME=" + t.TempDir(), "GORACE=atexit_sleep_ms=0", "QUORATE_URL=" + p.server.URL, "QUORATE_DATA=" + string(p.server.Folder),
	}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	shell.Cancel = func() error { return syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) }
	out, err := shell.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.NotContains(t, string(out), "failed")

	history := p.git("rev-list main")
	for _, id := range pageTasks {
		task := p.task(id)
		require.NotNil(t, task.Release, "%s", out)
		assert.Contains(t, history, task.Release.Revision)
		assert.Equal(t, id, p.git("ls-tree --name-only "+task.Release.Revision), "a commit has its own task's work alone")
		assert.Equal(t, "Done.", p.git("show main:"+id))
		assert.Equal(t, "Done.", task.Handoff.Summary)
	}
	assert.Equal(t, 2, p.task("rate-limit").Release.Submission)
	assert.NotContains(t, history, p.git("rev-parse quorate/rate-limit"))
	assert.Empty(t, p.git("status --short"))
	assert.NotContains(t, p.git("worktree list"), "\n")
}
