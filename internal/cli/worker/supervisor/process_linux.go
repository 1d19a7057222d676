package supervisor

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// ownProgram stays right when an upgrade replaces the program's file.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// adoptOrphans keeps every descendant below this process, even one that calls setsid and whose parent exits.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

func commandAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}

// signalDescendants reports whether there are any. Signal 0 only asks.
func signalDescendants(_ int, signal syscall.Signal) bool {
	if errors.Is(unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil), unix.ECHILD) {
		return false
	}
	if signal != 0 {
		for _, pid := range descendants() {
			_ = syscall.Kill(pid, signal) // It may have just ended.
		}
	}
	return true
}

func descendants() []int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc") // Where that fails, this program could not have been started.
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			parent := parentOf(pid)
			children[parent] = append(children[parent], pid)
		}
	}
	found := children[os.Getpid()]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}

// parentOf returns 0 for a process that has ended.
func parentOf(pid int) (parent int) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	// The line reads "pid (name) state parent ...", and the name may hold anything.
	if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > 1 {
		parent, _ = strconv.Atoi(string(fields[1]))
	}
	return parent
}

// IsAncestor reports whether this process descends from a supervisor.
func IsAncestor() bool {
	for pid := os.Getppid(); pid > 0; pid = parentOf(pid) {
		if line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); string(line) == processName+"\x00" {
			return true
		}
	}
	return false
}
