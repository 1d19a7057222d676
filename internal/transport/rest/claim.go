package rest

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/transport/web"
	"quorate/internal/waiting"
)

func claimRun(r *Router) {
	type turnOrNothing struct {
		Status     int
		RetryAfter string `header:"Retry-After" doc:"With a 204: the server does not wait. Let this many seconds pass before asking again."`
		Body       *api.Turn
	}
	operation := r.operation(op{"POST /runs/claim", "claimRun", "Take one of the caller's queued runs, under a lease", http.StatusOK})
	operation.Responses = map[string]*huma.Response{}
	register(r, operation, func(ctx context.Context, caller *engine.Caller, in *withBody[*api.RunClaim]) (*turnOrNothing, error) {
		claim, topic := orZero(in.Body), waiting.Inbox(caller.Participant())
		if claim.TaskID != "" {
			topic = waiting.Task(claim.TaskID)
		}
		var turn *api.Turn
		retryAfter, err := r.await(ctx, topic, claim.WaitSeconds, func(ctx context.Context, caller *engine.Caller, changed string) (_ bool, err error) {
			if turn, err = r.claim(ctx, caller, claim, changed); turn != nil || err != nil {
				return turn != nil, err
			}
			// This comes second, so that older runs go first.
			if unlisted := r.Waiters.TakeUnlisted(topic); unlisted != "" {
				turn, err = r.claim(ctx, caller, claim, unlisted)
			}
			return turn != nil, err
		})
		if turn == nil {
			return &turnOrNothing{Status: http.StatusNoContent, RetryAfter: retryAfter}, err
		}
		turn.MCPURL, turn.CanWait = r.PublicURL(web.RequestOf(ctx).HTTP)+"/mcp", r.Waiters.Open()
		return &turnOrNothing{Status: http.StatusOK, Body: turn}, nil
	})
	// Added afterwards, because huma documents errors only for a route with one kind of success.
	operation.Responses["204"] = &huma.Response{Description: "No run is queued"}
}

// claim goes on to its end if the client leaves, and then gives the run back. Cut short, it could leave the run held by nobody for a whole lease.
func (r *Router) claim(client context.Context, caller *engine.Caller, in api.RunClaim, likelyTaskID string) (*api.Turn, error) {
	deadline, _ := client.Deadline()
	ctx, cancel := context.WithDeadline(context.WithoutCancel(client), deadline)
	defer cancel()
	turn, err := r.Engine.ClaimRunAfter(ctx, caller, in, likelyTaskID)
	if turn == nil || !errors.Is(client.Err(), context.Canceled) {
		return turn, err
	}
	holder, err := r.Engine.Authenticate(ctx, turn.Token)
	if err == nil {
		_, err = r.Engine.GiveBack(ctx, holder, turn.Run.TaskID)
	}
	if err != nil {
		r.Recorder.Log.WarnContext(ctx, "a run that was claimed for a client that has gone is left to its lease", "task_id", turn.Run.TaskID, "error", err)
	}
	return nil, nil
}
