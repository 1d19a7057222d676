package client

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"quorate/internal/base/refusal"

	"github.com/cenkalti/backoff/v7"
)

// NoAnswerError means that a request got no whole answer. It may still have been carried out.
type NoAnswerError struct {
	URL   string
	Cause error
}

func (e *NoAnswerError) Error() string { return fmt.Sprintf("no answer from %s (%v)", e.URL, e.Cause) }

func (e *NoAnswerError) Unwrap() error { return e.Cause }

func (c Client) noAnswer(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		err = request.Err
	}
	return &NoAnswerError{URL: c.URL, Cause: err}
}

// Transient reports whether the same request may succeed later.
func Transient(err error) bool {
	_, unanswered := errors.AsType[*NoAnswerError](err)
	reason, refused := errors.AsType[*refusal.Error](err)
	return unanswered || refused && reason.Code.IsFault()
}

// RetryPolicy says how long to keep trying a server that is down or busy.
type RetryPolicy struct {
	// Limit ends the retries. With none, only the context does.
	Limit time.Duration
	// Logf is told when an outage starts and when it ends.
	Logf func(format string, args ...any)
}

// Retry repeats a request for as long as its failure is transient.
func Retry[T any](ctx context.Context, retries RetryPolicy, request func() (T, error)) (T, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = 100*time.Millisecond, 2*time.Second
	waited := false
	result, err := backoff.Retry(ctx, func() (T, error) {
		result, err := request()
		if err != nil && !Transient(err) {
			err = backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(retries.Limit), backoff.WithNotify(func(err error, _ time.Duration) {
		if !waited {
			retries.Logf("%v; trying again", err)
		}
		waited = true
	}))
	if waited && err == nil {
		retries.Logf("the server answers again")
	}
	return result, backoff.LastError(err)
}
