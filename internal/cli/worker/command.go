package worker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"quorate/internal/identity"
)

// grace is the time between asking processes to end and killing them.
const grace = 5 * time.Second

var errCannotStart = errors.New("the command cannot be started")

// execute runs the command until it ends or ctx does. Nothing in its process group outlives the call.
func (w *Worker) execute(ctx context.Context, a attempt) error {
	cmd := exec.Command(w.Command[0], w.Command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(a.Prompt), w.Stdout, w.Stderr
	cmd.Env = append(withoutKeys(os.Environ(), w.Client.Credential),
		"QUORATE_MCP_URL="+a.MCPURL, "QUORATE_TOKEN="+a.Token, "QUORATE_TASK_ID="+a.Run.TaskID,
		"QUORATE_ROLE="+string(a.Run.Role), "QUORATE_HANDOFF="+a.handoffPath)
	cmd.SysProcAttr = processAttributes()
	// A child that is left holding an unread prompt must not keep the turn open.
	cmd.WaitDelay = time.Second

	// Linux ties the parent-death signal to the thread that started the process.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("%w: %w", errCannotStart, err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState has the outcome.
		close(exited)
	}()
	select {
	case <-exited:
	case <-ctx.Done():
	}
	stopGroup(cmd.Process.Pid)
	if <-exited; !cmd.ProcessState.Success() {
		return fmt.Errorf("the command ended with %s", cmd.ProcessState)
	}
	return nil
}

func stopGroup(leader int) {
	deadline := time.Now().Add(grace)
	for err := syscall.Kill(-leader, syscall.SIGTERM); err == nil; err = syscall.Kill(-leader, 0) {
		if time.Now().After(deadline) {
			_ = syscall.Kill(-leader, syscall.SIGKILL) // It fails only if the group has just ended.
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// withoutKeys drops each variable that holds the agent's key, or is anyone else's: with a reviewer's key, an author could approve itself.
func withoutKeys(environment []string, key string) []string {
	return slices.DeleteFunc(environment, func(variable string) bool {
		_, value, _ := strings.Cut(variable, "=")
		_, isKey := identity.KeyID(strings.TrimSpace(value))
		return isKey || strings.Contains(value, key)
	})
}
