// Package supervisor runs a command so that none of its descendants outlives it, or the worker.
//
// A worker that is killed can clean up nothing, so each command is the child of a supervisor: a second process of
// this program, which reads one job from a pipe. When the command exits, or the pipe closes for whatever reason,
// the supervisor stops every process that is left, and only then reports.
package supervisor

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// Grace is the time between asking processes to end and killing them.
const Grace = 5 * time.Second

// processName is the whole command line of a supervisor.
const processName = "quorate-supervisor"

// ErrCannotStart means that the command never ran.
var ErrCannotStart = errors.New("the command cannot be started")

// Job is a command to run.
type Job struct {
	Path      string
	Args, Env []string
	Dir       string
	Stdin     string
	// Lock, if given, is a file on which a shared lock is held for as long as any of the job's processes lives.
	Lock string
}

// ExitError is how a command failed: by a signal, or else with a code.
type ExitError struct {
	Code   int
	Signal syscall.Signal
}

func (e ExitError) Error() string {
	if e.Signal != 0 {
		return fmt.Sprintf("the command ended with signal %d (%s)", e.Signal, e.Signal)
	}
	return fmt.Sprintf("the command ended with exit status %d", e.Code)
}

// report is a supervisor's answer to its job.
type report struct {
	StartError string
	Exit       ExitError
}

// Supervisor is a process that waits for one job. Starting it ahead of the job keeps its start-up out of the hand-over.
type Supervisor struct {
	cmd     *exec.Cmd
	jobs    io.WriteCloser
	reports *os.File
}

// Start starts a supervisor, whose command will write to these files. The caller closes it.
func Start(stdout, stderr *os.File) (*Supervisor, error) {
	program, err := ownProgram()
	if err != nil {
		return nil, err
	}
	reports, reportsEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer reportsEnd.Close()
	s := &Supervisor{reports: reports, cmd: &exec.Cmd{
		Path: program, Args: []string{processName}, Env: []string{},
		Stdout: stdout, Stderr: stderr, ExtraFiles: []*os.File{reportsEnd},
		// In a session of its own, it survives whatever is sent to the worker's process group.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}}
	if s.jobs, err = s.cmd.StdinPipe(); err == nil {
		err = s.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting a supervisor for the command: %w", err), reports.Close())
	}
	return s, nil
}

// Run runs the job until it ends or ctx does, and returns when its processes are gone.
// A command that had to be stopped has failed, whatever its exit code.
func (s *Supervisor) Run(ctx context.Context, job Job) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	var r report
	err := gob.NewEncoder(s.jobs).Encode(job)
	if err == nil {
		defer context.AfterFunc(ctx, func() { s.jobs.Close() })()
		err = gob.NewDecoder(s.reports).Decode(&r)
	}
	switch {
	case err != nil:
		return fmt.Errorf("the command's supervisor has died: %w", err)
	case r.StartError != "":
		return fmt.Errorf("%w: %s", ErrCannotStart, r.StartError)
	case r.Exit != ExitError{}:
		return r.Exit
	}
	return nil
}

// Close ends the supervisor.
func (s *Supervisor) Close() {
	s.jobs.Close()
	_ = s.cmd.Wait() // Run has reported all that matters.
	s.reports.Close()
}
