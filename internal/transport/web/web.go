// Package web is what REST and MCP share: who is calling, and how a refusal goes over HTTP.
package web

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/telemetry"
	"quorate/internal/waiting"
)

// RequestTime bounds a request's work, well inside the time-outs of its function and of API Gateway.
const RequestTime = 10 * time.Second

// Service is what every handler needs.
type Service struct {
	Engine    *engine.Engine
	Directory *identity.Directory
	Recorder  *telemetry.Recorder
	Waiters   *waiting.Hub
	// Outbox returns the outbox of the present settings. It is nil in a function that serves none of its routes.
	Outbox func(context.Context) (Outbox, error)
	// SignIn returns the provider of the present settings, which is nil if they name none.
	SignIn func(context.Context) (identity.Provider, error)
	// FeedStopped reports that nothing follows from commits. It is nil where Lambda reads the stream.
	FeedStopped func() bool
	// PublicURL returns the root of the service as a request's sender reaches it, with no slash at the end.
	PublicURL func(*http.Request) string
}

// Request is what a handler may know of a request, beside its input.
type Request struct {
	Caller *engine.Caller
	HTTP   *http.Request
}

type requestKey struct{}

// RequestOf returns the request behind a context that came through Protect.
func RequestOf(ctx context.Context) Request { return ctx.Value(requestKey{}).(Request) }

var sameOrigin = http.NewCrossOriginProtection()

func checkOrigin(r *http.Request) error {
	if sameOrigin.Check(r) != nil {
		return refusal.Forbidden.Errorf("a web page from another origin may not call this server")
	}
	return nil
}

// Protect lets a request through only with a live credential, and before its body is read.
func (s Service) Protect(next http.HandlerFunc) http.HandlerFunc { return s.guard(s.Admit, next) }

// Open is Protect for the routes by which one gets a credential. Their requests have no Caller.
func (s Service) Open(next http.HandlerFunc) http.HandlerFunc {
	return s.guard(func(_ context.Context, r *http.Request) (*engine.Caller, error) { return nil, checkOrigin(r) }, next)
}

func (s Service) guard(admit func(context.Context, *http.Request) (*engine.Caller, error), next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), RequestTime)
		defer cancel()
		defer func() {
			if cause := recover(); cause != nil {
				s.Fail(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()

		caller, err := admit(ctx, r)
		if err != nil {
			s.Fail(w, r, err)
			return
		}
		w.Header()["Cache-Control"] = []string{"no-store"}
		next(w, r.WithContext(context.WithValue(ctx, requestKey{}, Request{caller, r})))
	}
}

// Identify gives each request an id, unless Lambda has, and tells the caller. It goes round everything that a server answers.
func Identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := telemetry.RequestID(r.Context())
		if id == "" {
			id = rand.Text()
			r = r.WithContext(telemetry.WithRequestID(r.Context(), id))
		}
		w.Header()["X-Request-Id"] = []string{id}
		next.ServeHTTP(w, r)
	})
}

// Admit says who makes a request, or refuses it.
func (s Service) Admit(ctx context.Context, r *http.Request) (*engine.Caller, error) {
	if err := checkOrigin(r); err != nil {
		return nil, err
	}
	scheme, credential, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		credential = ""
	}
	caller, err := s.Engine.Authenticate(ctx, strings.TrimSpace(credential))
	if err == nil && r.ContentLength > limits.MaxRequestBytes {
		return nil, ErrTooLarge
	}
	return caller, err
}

// ErrTooLarge refuses a request for its size.
var ErrTooLarge = refusal.TooLarge.Errorf("the request is past the limit of %d MiB; send less", limits.MaxRequestBytes>>20)

// Refusal returns what a caller may be told of an error, and logs what it may not.
func (s Service) Refusal(ctx context.Context, err error) *refusal.Error {
	refused := new(*refusal.Public(err))
	if refused.RequestID = telemetry.RequestID(ctx); refused.Code.IsFault() {
		s.Recorder.RequestFailed(ctx, err)
		// The id is in the message too, since that is all that the board, the command line and a model show.
		if refused.RequestID != "" {
			refused.Message += " (request " + refused.RequestID + ")"
		}
	}
	return refused
}

// Fail answers a request with an error.
func (s Service) Fail(w http.ResponseWriter, r *http.Request, err error) {
	refused := s.Refusal(r.Context(), err)
	maps.Copy(w.Header(), HeadersOf(refused.Code))
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(StatusOf(refused.Code))
	_ = json.NewEncoder(w).Encode(refused) // If the caller has gone, there is nobody to tell.
}

var statuses = map[refusal.Code]int{
	refusal.Invalid:         http.StatusBadRequest,
	refusal.Unauthenticated: http.StatusUnauthorized,
	refusal.Forbidden:       http.StatusForbidden,
	refusal.NotFound:        http.StatusNotFound,
	refusal.Conflict:        http.StatusConflict,
	refusal.StepUnbound:     http.StatusConflict,
	refusal.TooLarge:        http.StatusRequestEntityTooLarge,
	refusal.Internal:        http.StatusInternalServerError,
	refusal.Unavailable:     http.StatusServiceUnavailable,
}

// StatusOf returns the HTTP status of a code.
func StatusOf(code refusal.Code) int { return statuses[code] }

// HeadersOf returns the headers that go with a code.
func HeadersOf(code refusal.Code) http.Header {
	switch code {
	case refusal.Unauthenticated:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	case refusal.Unavailable:
		return http.Header{"Retry-After": {"1"}}
	default:
		return nil
	}
}
