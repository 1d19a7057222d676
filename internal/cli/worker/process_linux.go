package worker

import "syscall"

// processAttributes gives the command a process group of its own, and has it killed if the worker is.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}
