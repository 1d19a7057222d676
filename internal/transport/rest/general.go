package rest

import (
	"context"
	"net/http"
	"sync"

	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/telemetry"
	"quorate/internal/workflow"
)

// Files reads and writes workflow files.
type Files struct {
	Parse  func(data []byte, force bool) (workflow.File, error)
	Format func(*workflow.Workflow) ([]byte, error)
}

// All is every function's routes.
func All(files Files, board http.Handler) Routes {
	return func(r *Router) {
		for _, add := range []Routes{RecordDecision, QuorumSnapshot, ClaimSeat, Reassign, General(files, board)} {
			add(r)
		}
	}
}

// General is the routes that have no function of their own. The parser and
// the board are passed in, so that the other functions do not carry them.
func General(files Files, board http.Handler) Routes {
	return func(r *Router) {
		r.function = "api"
		for _, add := range []Routes{tasks, history, sessions, runs, changes, workflows(files), auditLog, agents, people, groups, keys, signIn, receivers, vars} {
			add(r)
		}

		r.mux.HandleFunc("POST /hooks/{name}", r.hook)

		// These hold no data, and so need no credential.
		r.mux.HandleFunc("GET /healthz", r.health)
		document := sync.OnceValues(OpenAPI)
		r.mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, req *http.Request) {
			body, err := document()
			if err != nil {
				r.Fail(w, req, err)
				return
			}
			writeJSON(w, body)
		})
		if board != nil {
			r.mux.Handle("GET /{$}", board)
		}
	}
}

// health gives no cause, since anyone may ask.
func (r *Router) health(w http.ResponseWriter, _ *http.Request) {
	if r.FeedStopped == nil || !r.FeedStopped() {
		writeJSON(w, []byte(`{"status":"ok"}`))
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusServiceUnavailable)
	writeJSON(w, []byte(`{"status":"stream_stopped","message":"the table's stream is not being read; the server's log says why"}`))
}

func writeJSON(w http.ResponseWriter, body []byte) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // If the caller has gone, there is nobody to tell.
}

func vars(r *Router) {
	operation := r.operation(op{"GET /debug/vars", "getVars", "Read this process's counts", http.StatusOK})
	operation.Path = "/debug/vars"
	register(r, operation, func(_ context.Context, caller *engine.Caller, _ *struct{}) (*reply[telemetry.Vars], error) {
		return &reply[telemetry.Vars]{r.Recorder.Vars()}, identity.Admins.Check(caller.Caller, "read the counters")
	})
}

// Mount puts another handler, which checks its own credentials, beside the routes.
func Mount(pattern string, handler http.Handler) Routes {
	return func(r *Router) { r.mux.Handle(pattern, handler) }
}
