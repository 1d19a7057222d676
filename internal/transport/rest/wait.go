package rest

import (
	"context"
	"net/http"
	"time"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/transport/web"
	"quorate/internal/waiting"
)

// askAgainSeconds is the Retry-After of a server that does not wait.
const askAgainSeconds = "2"

// waited is the answer of a route that can wait.
type waited[T any] struct {
	RetryAfter string `header:"Retry-After" doc:"The server did not wait. Let this many seconds pass before asking again."`
	Body       T
}

// look is one of a waiting request's looks. It is given the task whose change woke the request, or "".
type look func(ctx context.Context, caller *engine.Caller, taskID string) (done bool, err error)

// await looks until it is done, for as long as the request allows. If the server will not wait, it returns when to ask again.
func (r *Router) await(ctx context.Context, topic waiting.Topic, seconds int, look look) (retryAfter string, err error) {
	request := web.RequestOf(ctx)
	if seconds > 0 && r.Waiters.Open() {
		err = r.Waiters.Until(request.HTTP.Context(), topic, time.Duration(seconds)*time.Second, func(taskID string) (bool, error) {
			// Each look is a request of its own, with the full time and a credential that is still good.
			ctx, cancel := context.WithTimeout(request.HTTP.Context(), web.RequestTime)
			defer cancel()
			caller, err := r.Admit(ctx, request.HTTP)
			if err != nil {
				return false, err
			}
			return look(ctx, caller, taskID)
		})
		if request.HTTP.Context().Err() != nil {
			err = nil // To give up a wait is no fault, and there is nobody to tell.
		}
	} else {
		_, err = look(ctx, request.Caller, "")
	}
	if !r.Waiters.Open() {
		retryAfter = askAgainSeconds
	}
	return retryAfter, err
}

func changes(r *Router) {
	type taskChanges struct {
		ByID
		api.ChangeQuery
	}
	register(r, r.operation(op{"GET /tasks/{id}/changes", "awaitTaskChange", "Wait until a task changes", http.StatusOK}),
		func(ctx context.Context, _ *engine.Caller, in *taskChanges) (out *waited[api.Change], err error) {
			out = &waited[api.Change]{}
			out.RetryAfter, err = r.await(ctx, waiting.Task(in.ID), in.WaitSeconds, func(ctx context.Context, caller *engine.Caller, _ string) (_ bool, err error) {
				out.Body, err = r.Engine.LastChange(ctx, caller, in.ID)
				return out.Body.Cursor != in.After, err
			})
			return out, err
		})
	register(r, r.operation(op{"GET /changes", "awaitChange", "Wait until any task changes, and the lists show it", http.StatusOK}),
		func(ctx context.Context, _ *engine.Caller, in *api.ChangeQuery) (out *waited[api.Change], err error) {
			out, known := &waited[api.Change]{}, false
			out.RetryAfter, err = r.await(ctx, waiting.Lists, in.WaitSeconds, func(_ context.Context, caller *engine.Caller, _ string) (bool, error) {
				out.Body.Cursor, known = r.Waiters.ListsCursor(in.After)
				return out.Body.Cursor != in.After, identity.Readers.Check(caller.Caller, "watch every task")
			})
			if !known && in.After != "" {
				// Or a client that is sent to each of two servers in turn would never pause.
				out.RetryAfter = askAgainSeconds
			}
			return out, err
		})
	type turnEnd struct {
		ByID
		api.Wait
	}
	register(r, r.operation(op{"GET /tasks/{id}/turn", "awaitTurnEnd", "Read a run token's run, or wait until it has no more to do", http.StatusOK}),
		func(ctx context.Context, _ *engine.Caller, in *turnEnd) (out *waited[api.RunReply], err error) {
			out = &waited[api.RunReply]{}
			out.RetryAfter, err = r.await(ctx, waiting.Task(in.ID), in.WaitSeconds, func(ctx context.Context, caller *engine.Caller, _ string) (_ bool, err error) {
				out.Body.Run, err = r.Engine.OwnRun(ctx, caller, in.ID)
				return out.Body.Run.Status != api.Held || out.Body.Run.Voted, err
			})
			return out, err
		})
}
