//go:build !linux

package worker

import "syscall"

// processAttributes gives the command a process group of its own.
func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
