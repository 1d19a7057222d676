// Package binary runs the quorate command as real processes, for tests.
//
// A test binary that imports it becomes the command when it is started under that name.
// So nothing is built twice, and the race detector watches the processes too.
package binary

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/require"

	"quorate/internal/cli"
	"quorate/test/harness"
)

const name = "quorate"

func init() {
	if os.Args[0] == name {
		os.Exit(cli.Main(os.Args[1:]))
	}
}

// Shell is where commands run. They inherit no QUORATE_ variable.
type Shell struct {
	// Dir is a new, empty folder if left out.
	Dir   string
	Env   []string
	Stdin string
	// Terminal makes a terminal of standard input and error. Type on it with Process.Keyboard.
	Terminal bool
}

// With returns the shell with more variables, each NAME=VALUE.
func (s Shell) With(env ...string) Shell {
	s.Env = slices.Concat(s.Env, env)
	return s
}

// Result is how a command ended. Code is -1 if a signal ended it.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Run runs a command to its end.
func (s Shell) Run(t testing.TB, args ...string) Result {
	t.Helper()
	return s.Start(t, args...).Wait()
}

// OK runs a command that must succeed, and returns its standard output.
func (s Shell) OK(t testing.TB, args ...string) string {
	t.Helper()
	result := s.Run(t, args...)
	require.Zero(t, result.Code, "quorate %q: %s", args, result.Stderr)
	return result.Stdout
}

// Start starts a command, which is stopped when the test ends.
func (s Shell) Start(t testing.TB, args ...string) *Process {
	t.Helper()
	return s.start(t, self(t), append([]string{name}, args...))
}

// Script starts lines of shell that stop at their first failure, with the command on their PATH.
func (s Shell) Script(t testing.TB, script string) *Process {
	t.Helper()
	bin := t.TempDir()
	require.NoError(t, os.Symlink(self(t), filepath.Join(bin, name)))
	return s.With("PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH")).start(t, "/bin/sh", []string{"sh", "-ec", script})
}

func self(t testing.TB) string {
	path, err := os.Executable()
	require.NoError(t, err)
	return path
}

func (s Shell) start(t testing.TB, path string, args []string) *Process {
	t.Helper()
	if s.Dir == "" {
		s.Dir = t.TempDir()
	}
	inherited := slices.DeleteFunc(os.Environ(), func(pair string) bool { return strings.HasPrefix(pair, "QUORATE_") })
	p := &Process{t: t, ended: make(chan struct{})}
	p.cmd = &exec.Cmd{
		Path: path, Args: args, Dir: s.Dir,
		Env:   slices.Concat(inherited, []string{"GORACE=atexit_sleep_ms=0", "AWS_EC2_METADATA_DISABLED=true"}, s.Env),
		Stdin: strings.NewReader(s.Stdin), Stdout: &p.Stdout, Stderr: &p.Stderr, WaitDelay: 5 * time.Second,
	}
	var screen io.Reader = strings.NewReader("")
	if s.Terminal {
		console, terminal, err := pty.Open()
		require.NoError(t, err)
		defer terminal.Close()
		t.Cleanup(func() { console.Close() })
		p.cmd.Stdin, p.cmd.Stderr, p.Keyboard, screen = terminal, terminal, console, console
	}
	require.NoError(t, p.cmd.Start())
	go func() {
		_, _ = io.Copy(&p.Stderr, screen) // A terminal fails to be read once its process has ended.
		_ = p.cmd.Wait()                  // Wait reports the exit code.
		close(p.ended)
	}()
	t.Cleanup(func() {
		defer p.Signal(syscall.SIGKILL)
		result := p.Stop()
		require.NotContains(t, result.Stderr, "DATA RACE")
	})
	return p
}

// Process is a command that has been started.
type Process struct {
	Stdout, Stderr Output
	Keyboard       io.Writer

	t     testing.TB
	cmd   *exec.Cmd
	ended chan struct{}
}

// PID returns the id of the process.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal, unless the process has ended.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// Stop asks the process to end, and waits.
func (p *Process) Stop() Result {
	p.t.Helper()
	p.Signal(syscall.SIGTERM)
	return p.Wait()
}

// Kill ends the process with no warning, and waits.
func (p *Process) Kill() {
	p.t.Helper()
	p.Signal(syscall.SIGKILL)
	p.Wait()
}

// Wait waits for the process to end.
func (p *Process) Wait() Result {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(harness.Patience):
		require.FailNow(p.t, "the command did not end", "%q\n%s", p.cmd.Args, p.Stderr.String())
	}
	return Result{p.Stdout.String(), p.Stderr.String(), p.cmd.ProcessState.ExitCode()}
}

// Await waits until the process has printed the text, on either stream.
func (p *Process) Await(text string) {
	p.t.Helper()
	timeout := time.After(harness.Patience)
	for last := false; !strings.Contains(p.Stdout.String()+p.Stderr.String(), text); {
		require.False(p.t, last, "%q never printed %q:\n%s%s", p.cmd.Args, text, &p.Stdout, &p.Stderr)
		select {
		case <-p.ended:
			last = true
		case <-timeout:
			last = true
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Output is what a process has printed so far.
type Output struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (o *Output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.Write(data)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buffer.String()
}
