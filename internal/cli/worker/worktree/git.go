package worktree

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// locationVariables would point git at the user's checkout from anywhere.
var locationVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}

// safeOptions have git run no hook, start nothing that outlives it, and check out the whole of the very commit that is named.
var safeOptions = []string{
	"-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-c", "gc.auto=0", "-c", "maintenance.auto=false",
	"-c", "core.sparseCheckout=false", "-c", "submodule.recurse=false", "--no-replace-objects",
}

// git runs the program in one folder.
type git struct {
	dir string
	env []string
}

// run returns what git prints, without the last line's end.
func (g git) run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(safeOptions, args)...)
	var complaint bytes.Buffer
	cmd.Dir, cmd.Stderr = g.dir, &complaint
	cmd.Env = slices.Concat(withoutVariables(os.Environ(), locationVariables...), []string{"GIT_TERMINAL_PROMPT=0"}, g.env)
	// With no terminal, Ctrl-C cannot cut a commit short, and ssh cannot wait for a password.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel, cmd.WaitDelay = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }, 5*time.Second
	out, err := cmd.Output()
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return "", fmt.Errorf("git %s: %s (%w)", args[0], strings.Join(strings.Fields(complaint.String()), " "), cmp.Or(ctx.Err(), err))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

func (g git) do(ctx context.Context, args ...string) error {
	_, err := g.run(ctx, args...)
	return err
}

// find runs a command that exits 1 to say that there is no such thing, and then returns "".
func (g git) find(ctx context.Context, args ...string) (string, error) {
	out, err := g.run(ctx, args...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return "", nil
	}
	return out, err
}

// commit returns the id of the commit that a name stands for, or "".
func (g git) commit(ctx context.Context, name string) (string, error) {
	return g.find(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
}

// includes reports whether one commit is another, or descends from it.
func (g git) includes(ctx context.Context, commit, other string) (bool, error) {
	base, err := g.find(ctx, "merge-base", commit, other)
	return base == other, err
}

func withoutVariables(environment []string, names ...string) []string {
	return slices.DeleteFunc(environment, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(names, name)
	})
}
