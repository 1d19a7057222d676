//go:build !linux

package worker

// hideMemory has nothing to do: macOS lets only an authorised debugger read another process's memory.
func hideMemory() error { return nil }
