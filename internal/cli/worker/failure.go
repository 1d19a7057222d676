package worker

import (
	"errors"

	"quorate/internal/api"
	"quorate/internal/cli/worker/supervisor"
	"quorate/internal/cli/worker/worktree"
)

// causedError is an error of a kind that the server has a word for.
type causedError struct {
	error
	cause api.FailureCause
}

func (e causedError) Unwrap() error { return e.error }

// failureOf is all that the server is told of an error. The error's text stays in the worker's log.
func failureOf(err error) api.Failure {
	exit, exited := errors.AsType[supervisor.ExitError](err)
	caused, hasCause := errors.AsType[causedError](err)
	switch {
	case exited && exit.Signal != 0:
		return api.Failure{Cause: api.FailureSignal, Signal: int(exit.Signal)}
	case exited:
		return api.Failure{Cause: api.FailureExitCode, ExitCode: exit.Code}
	case errors.Is(err, supervisor.ErrCannotStart):
		return api.Failure{Cause: api.FailureCannotStart}
	case errors.Is(err, worktree.ErrBadRevision):
		return api.Failure{Cause: api.FailureBadRevision}
	case hasCause:
		return api.Failure{Cause: caused.cause}
	}
	return api.Failure{Cause: api.FailureUnknown}
}
