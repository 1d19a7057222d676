package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"quorate/internal/cli/worker/supervisor"
	"quorate/internal/identity"
)

const (
	// keyPipeVariable has the descriptor on which a worker that has restarted itself finds its key.
	keyPipeVariable = "QUORATE_KEY_PIPE"
	// maxKeyBytes is what every system's pipe takes without a reader.
	maxKeyBytes = 512
)

// TakeKey returns the key in QUORATE_KEY, and leaves no key where this process's commands could read it.
//
// The system shows other processes the environment that a program was started with, whatever it unsets later.
// So the first call does not return: it restarts the program in place, with no key in its environment.
func TakeKey(ctx context.Context) (string, error) {
	if err := hideMemory(); err != nil {
		return "", err
	}
	fd, err := strconv.Atoi(os.Getenv(keyPipeVariable))
	if err != nil {
		return "", restartWithoutKeys(ctx)
	}
	pipe := os.NewFile(uintptr(fd), keyPipeVariable)
	key, err := io.ReadAll(pipe)
	return string(key), errors.Join(err, pipe.Close(), os.Unsetenv(keyPipeVariable))
}

func restartWithoutKeys(ctx context.Context) error {
	key := strings.TrimSpace(os.Getenv("QUORATE_KEY"))
	switch {
	case key == "" || len(key) > maxKeyBytes:
		return errors.New("set QUORATE_KEY to an agent's key; `quorate agent add ID` prints one")
	case slices.ContainsFunc(os.Args, identity.ContainsKey):
		return errors.New("an argument holds a key, which the command must not get; it has a token for each run in QUORATE_TOKEN")
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	var pipe [2]int // Unlike os.Pipe's, these stay open in the new program.
	if err := syscall.Pipe(pipe[:]); err != nil {
		return err
	}
	_, err = syscall.Write(pipe[1], []byte(key))
	// A request to stop would be forgotten in the restart.
	signal.Reset()
	if err = errors.Join(err, syscall.Close(pipe[1]), context.Cause(ctx)); err != nil {
		return err
	}
	// Anyone's key goes, not only the agent's: with a reviewer's key, an author could approve itself.
	environment := slices.DeleteFunc(without(os.Environ(), keyPipeVariable), func(variable string) bool {
		return strings.Contains(variable, key) || identity.ContainsKey(variable)
	})
	return syscall.Exec(program, os.Args, append(environment, fmt.Sprintf("%s=%d", keyPipeVariable, pipe[0])))
}

// InsideTurn reports whether this process is a worker's command, or descends from one.
func InsideTurn() bool { return os.Getenv(runVariable) != "" || supervisor.IsAncestor() }
