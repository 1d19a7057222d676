package worker

import "golang.org/x/sys/unix"

// hideMemory keeps the user's other processes from reading this one's memory, by a debugger, /proc or a core file.
func hideMemory() error { return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) }
