package supervisor

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// reportsFD is the first descriptor after the standard three.
const reportsFD = 3

// Any program that can start a supervisor can be one. During init the goroutine keeps to the main thread,
// as it must: Linux ties the parent-death signal to the thread that started the process.
func init() {
	if len(os.Args) != 1 || os.Args[0] != processName {
		return
	}
	syscall.CloseOnExec(reportsFD)
	var job Job
	if gob.NewDecoder(os.Stdin).Decode(&job) == nil {
		exit, err := supervise(job)
		r := report{Exit: exit}
		if err != nil {
			r.StartError = err.Error()
		}
		_ = gob.NewEncoder(os.NewFile(reportsFD, "reports")).Encode(r) // It fails only if the worker is gone.
	}
	os.Exit(0)
}

func supervise(job Job) (ExitError, error) {
	if job.Lock != "" {
		lock := flock.New(job.Lock)
		if err := lock.RLock(); err != nil {
			return ExitError{}, err
		}
		defer lock.Close()
	}
	stop := stopRequests()
	leader, err := start(job)
	if err != nil {
		return ExitError{}, err
	}
	exited := make(chan ExitError, 1)
	go reap(leader, exited)
	defer stopDescendants(leader)
	select {
	case exit := <-exited:
		return exit, nil
	case <-stop:
		return ExitError{Signal: syscall.SIGTERM}, nil
	}
}

// stopRequests yields when the worker's pipe closes, or a service manager signals every process of the service.
func stopRequests() <-chan os.Signal {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // An error is the pipe's end too.
		stop <- syscall.SIGTERM
	}()
	return stop
}

func start(job Job) (pid int, err error) {
	if err := adoptOrphans(); err != nil {
		return 0, err
	}
	stdin, prompt, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer stdin.Close()
	go func() {
		_, _ = prompt.WriteString(job.Stdin) // The command need not read it.
		prompt.Close()
	}()
	pid, err = syscall.ForkExec(job.Path, job.Args, &syscall.ProcAttr{
		Dir: job.Dir, Env: job.Env, Files: []uintptr{stdin.Fd(), os.Stdout.Fd(), os.Stderr.Fd()}, Sys: commandAttributes(),
	})
	if err != nil {
		return 0, fmt.Errorf("%s: %w", job.Path, err)
	}
	return pid, nil
}

// reap collects every child that ends, adopted ones too, and tells how the leader did.
func reap(leader int, exited chan<- ExitError) {
	for {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, 0, nil); {
		case errors.Is(err, syscall.ECHILD):
			return
		case pid == leader && status.Signaled():
			exited <- ExitError{Signal: status.Signal()}
		case pid == leader:
			exited <- ExitError{Code: status.ExitStatus()}
		}
	}
}

// stopDescendants gives up on those that it cannot kill, such as another user's.
func stopDescendants(leader int) {
	for since, next := time.Now(), syscall.SIGTERM; signalDescendants(leader, next) && time.Since(since) < 2*Grace; {
		time.Sleep(20 * time.Millisecond)
		if next = 0; time.Since(since) > Grace {
			next = syscall.SIGKILL
		}
	}
}
