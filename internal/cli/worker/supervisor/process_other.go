//go:build !linux

package supervisor

import (
	"os"
	"syscall"
)

func ownProgram() (string, error) { return os.Executable() }

// adoptOrphans has no means here, so the descendants that can be reached are the command's process group.
func adoptOrphans() error { return nil }

func commandAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// signalDescendants reports whether there are any. Signal 0 only asks.
func signalDescendants(leader int, signal syscall.Signal) bool {
	return syscall.Kill(-leader, signal) == nil
}

// IsAncestor reports whether this process is known to descend from a supervisor, which only Linux can tell.
func IsAncestor() bool { return false }
