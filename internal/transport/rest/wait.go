package rest

import (
	"context"
	"net/http"
	"strconv"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/transport/web"
	"quorate/internal/waiting"
)

// waited is the answer of a route that can wait.
type waited[T any] struct {
	RetryAfter string `header:"Retry-After" doc:"The server did not wait. Let this many seconds pass before asking again."`
	Body       T
}

// await is Await, with the time to ask again spelt for a header.
func (r *Router) await(ctx context.Context, topic waiting.Topic, seconds int, look web.Look) (retryAfter string, err error) {
	again, err := r.Await(ctx, topic, seconds, look)
	if again > 0 {
		retryAfter = strconv.Itoa(again)
	}
	return retryAfter, err
}

type waitOnTask struct {
	ByID
	api.Wait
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
			out.RetryAfter, err = r.await(ctx, waiting.Lists, in.WaitSeconds, func(ctx context.Context, caller *engine.Caller, _ string) (_ bool, err error) {
				if err := identity.Readers.Check(caller.Caller, "watch every task"); err != nil {
					return false, err
				}
				out.Body.Cursor, known, err = r.Waiters.ListsCursor(ctx, in.After)
				return out.Body.Cursor != in.After, err
			})
			if !known && in.After != "" {
				// Without this, a client that is sent to each of two servers in turn would never pause.
				out.RetryAfter = strconv.Itoa(web.AskAgainSeconds)
			}
			return out, err
		})
	register(r, r.operation(op{"GET /tasks/{id}/approval", "getApproval", "Read the answer to an agent's own request, or wait for it", http.StatusOK}),
		func(ctx context.Context, _ *engine.Caller, in *waitOnTask) (out *waited[api.ApprovalState], err error) {
			out = &waited[api.ApprovalState]{}
			if out.Body, err = r.AwaitApproval(ctx, in.ID, in.WaitSeconds); out.Body.RetryAfterSeconds > 0 {
				out.RetryAfter = strconv.Itoa(out.Body.RetryAfterSeconds)
			}
			return out, err
		})
	register(r, r.operation(op{"GET /tasks/{id}/turn", "awaitTurnEnd", "Read a run token's run, or wait until it has no more to do", http.StatusOK}),
		func(ctx context.Context, _ *engine.Caller, in *waitOnTask) (out *waited[api.RunReply], err error) {
			out = &waited[api.RunReply]{}
			out.RetryAfter, err = r.await(ctx, waiting.Task(in.ID), in.WaitSeconds, func(ctx context.Context, caller *engine.Caller, _ string) (_ bool, err error) {
				out.Body.Run, err = r.Engine.OwnRun(ctx, caller, in.ID)
				return out.Body.Run.Status != api.Held || out.Body.Run.Voted, err
			})
			return out, err
		})
}
