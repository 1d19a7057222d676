// Package rest serves the engine over HTTP. Each route decodes, calls one method and encodes.
// Its declaration here is also its entry in the OpenAPI document.
package rest

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/engine"
	"quorate/internal/transport/web"
)

// Routes is the routes of one function.
type Routes func(*Router)

// Router mounts routes.
type Router struct {
	web.Service
	mux *http.ServeMux
	// api mounts routes that need a credential, and openAPI those that do not. They share one document.
	api, openAPI huma.API
	// function names the function whose routes are being mounted.
	function string
}

// Handler serves the given routes, and answers 404 to all else.
func Handler(service web.Service, routes ...Routes) http.Handler {
	return mount(service, routes...).mux
}

func mount(service web.Service, routes ...Routes) *Router {
	r := &Router{Service: service, mux: http.NewServeMux()}
	shared := config()
	r.api, r.openAPI = humago.New(guardedMux{r.mux, r.Protect}, shared), humago.New(guardedMux{r.mux, r.Open}, shared)
	r.mux.HandleFunc("/", r.notFound)
	for _, add := range routes {
		add(r)
	}
	return r
}

func (r *Router) notFound(w http.ResponseWriter, req *http.Request) {
	r.Fail(w, req, refusal.NotFound.Errorf("there is no route %.10s %.200q; /openapi.json lists them", req.Method, req.URL.Path))
}

// guardedMux is how huma reaches the mux, so no route that it mounts can be open by mistake.
type guardedMux struct {
	*http.ServeMux
	guard func(http.HandlerFunc) http.HandlerFunc
}

func (m guardedMux) HandleFunc(pattern string, handle func(http.ResponseWriter, *http.Request)) {
	m.ServeMux.HandleFunc(pattern, m.guard(func(w http.ResponseWriter, r *http.Request) {
		// A body is JSON whatever it is labelled, since curl -d calls it a form.
		delete(r.Header, "Content-Type")
		handle(w, r)
	}))
}

// op describes a route.
type op struct {
	// route is a method and a path below api.Prefix.
	route, id, summary string
	// status is that of success.
	status int
}

func (r *Router) operation(o op) huma.Operation {
	method, path, _ := strings.Cut(o.route, " ")
	return huma.Operation{
		OperationID: o.id, Method: method, Path: api.Prefix + path, Summary: o.summary, DefaultStatus: o.status,
		MaxBodyBytes: limits.MaxRequestBytes, Extensions: map[string]any{"x-function": r.function},
	}
}

// reply is an answer with a body.
type reply[T any] struct{ Body T }

// handle mounts a route that has an answer.
func handle[In, Out any](r *Router, o op, call func(context.Context, *engine.Caller, *In) (Out, error)) {
	register(r, r.operation(o), func(ctx context.Context, caller *engine.Caller, in *In) (*reply[Out], error) {
		out, err := call(ctx, caller, in)
		return &reply[Out]{out}, err
	})
}

// handleQuietly mounts a route that has none.
func handleQuietly[In any](r *Router, o op, call func(context.Context, *engine.Caller, *In) error) {
	register(r, r.operation(o), func(ctx context.Context, caller *engine.Caller, in *In) (*struct{}, error) {
		return nil, call(ctx, caller, in)
	})
}

func register[In, Out any](r *Router, operation huma.Operation, call func(context.Context, *engine.Caller, *In) (*Out, error)) {
	huma.Register(r.api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := call(ctx, web.RequestOf(ctx).Caller, in)
		if err != nil {
			return nil, &errorReply{*r.Refusal(ctx, err)}
		}
		return out, nil
	})
}

// The shapes of input. Huma reads them by reflection, so their fields and embedded types are exported.
type (
	// ByID names a task, or whatever else the path is about.
	ByID struct {
		ID string `path:"id"`
	}
	withBody[T any] struct{ Body T }
	byIDWith[T any] struct {
		ByID
		Body T
	}
	// byIDWithOptional has a body that may be left out.
	byIDWithOptional[T any] struct {
		ByID
		Body *T
	}
	// NoFields is the body of a route that takes none, so that a field which it would ignore, such as dry_run, is refused.
	NoFields struct{}
	pageOf   struct {
		ByID
		api.Page
	}
)

func orZero[T any](body *T) (value T) {
	if body != nil {
		value = *body
	}
	return value
}
