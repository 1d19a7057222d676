package github

import (
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	sdk "github.com/google/go-github/v94/github"

	"quorate/internal/forge"
)

const (
	pageSize = 100
	maxItems = 100 * pageSize
	// defaultWait is what GitHub asks for after a refusal that does not say when to come back.
	defaultWait = time.Minute
)

func fullPages() *sdk.ListOptions { return &sdk.ListOptions{PerPage: pageSize} }

// all reads a list to its end.
func all[T any](list iter.Seq2[T, error]) (items []T, err error) {
	for item, err := range list {
		if err != nil {
			return nil, err
		}
		if items = append(items, item); len(items) > maxItems {
			return nil, forge.ErrCutShort
		}
	}
	return items, nil
}

// explain words a failure by its status, since the client's own message quotes the address and whatever the server said.
func explain(action string, err error) error {
	if err == nil {
		return nil
	}
	if until, limited := limitedUntil(err); limited {
		return &forge.RateLimitError{Until: until}
	}
	status := statusOf(err)
	if refused, ok := errors.AsType[*ghinstallation.HTTPError](err); ok && refused.Response != nil {
		_ = refused.Response.Body.Close()
		return fmt.Errorf("%s: GitHub answered %s when asked for the App's token", action, refused.Response.Status)
	}
	switch _, unanswered := errors.AsType[*url.Error](err); {
	case status == http.StatusNotFound:
		return fmt.Errorf("%s: %w", action, forge.ErrNotFound)
	case status != 0:
		return fmt.Errorf("%s: GitHub answered %d %s", action, status, http.StatusText(status))
	case unanswered:
		return fmt.Errorf("%s: GitHub did not answer", action)
	default:
		return fmt.Errorf("%s: %w", action, err)
	}
}

// statusOf returns the status of a refusal that is no rate limit, or 0.
func statusOf(err error) int {
	refused, ok := errors.AsType[*sdk.ErrorResponse](err)
	if _, limited := limitedUntil(err); !ok || limited {
		return 0
	}
	return refused.Response.StatusCode
}

// isHidden reports whether a thing is missing, or is not the account's to see.
func isHidden(err error) bool {
	return statusOf(err) == http.StatusNotFound || statusOf(err) == http.StatusForbidden
}

func limitedUntil(err error) (time.Time, bool) {
	if primary, ok := errors.AsType[*sdk.RateLimitError](err); ok {
		return primary.Rate.Reset.Time, true
	}
	if secondary, ok := errors.AsType[*sdk.AbuseRateLimitError](err); ok {
		if secondary.RetryAfter == nil {
			return time.Now().Add(defaultWait), true
		}
		return time.Now().Add(*secondary.RetryAfter), true
	}
	// The client knows a secondary limit only by a link in the answer, which a proxy's refusal lacks.
	if refused, ok := errors.AsType[*sdk.ErrorResponse](err); ok {
		if seconds, err := strconv.Atoi(refused.Response.Header.Get("Retry-After")); err == nil {
			return time.Now().Add(time.Duration(seconds) * time.Second), true
		}
		return time.Now().Add(defaultWait), refused.Response.StatusCode == http.StatusTooManyRequests
	}
	return time.Time{}, false
}
