// Package refusal is the one vocabulary of errors: a code, and a message that is safe to show.
package refusal

import (
	"errors"
	"fmt"
)

// Code says what kind of refusal an Error is.
type Code string

// The error vocabulary. Each transport maps it once.
const (
	Invalid         Code = "invalid"
	Unauthenticated Code = "unauthenticated"
	Forbidden       Code = "forbidden"
	NotFound        Code = "not_found"
	Conflict        Code = "conflict"
	StepUnbound     Code = "step_unbound"
	TooLarge        Code = "too_large"
	Unavailable     Code = "unavailable"
	Internal        Code = "internal"
)

// Error is a refusal that is safe to show to the caller.
type Error struct {
	Message   string    `json:"error" doc:"What is wrong, and what to do."`
	Code      Code      `json:"code" enum:"invalid,unauthenticated,forbidden,not_found,conflict,step_unbound,too_large,unavailable,internal"`
	Problems  []Problem `json:"problems,omitempty" doc:"The faults of a workflow file, by line."`
	RequestID string    `json:"request_id,omitempty" doc:"As in the header X-Request-Id, and in the log."`
	// Cause is for the log alone.
	Cause error `json:"-"`
}

// Problem is one fault at one place in a file.
type Problem struct {
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return e.Message + ": " + e.Cause.Error()
	}
	return e.Message
}

func (e *Error) Unwrap() error { return e.Cause }

// Errorf makes an Error with this code.
func (c Code) Errorf(format string, args ...any) error {
	return &Error{Code: c, Message: fmt.Sprintf(format, args...)}
}

// Public returns what a caller may be told of err. Anything that is not an Error is internal, and its text is withheld.
func Public(err error) *Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal
	}
	return &Error{Code: Internal, Message: "Quorate failed to handle the request; its log has the cause", Cause: err}
}

// Is reports whether err is a refusal with this code.
func (c Code) Is(err error) bool { return err != nil && Public(err).Code == c }

// IsFault reports whether the code blames the service, not the caller.
func (c Code) IsFault() bool { return c == Internal || c == Unavailable }
