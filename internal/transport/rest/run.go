package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
)

func runs(r *Router) {
	handle(r, op{"GET /tasks/{id}/runs", "listRuns", "List the runs of a task's current round", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *pageOf) (api.RunList, error) {
			return r.Engine.Runs(ctx, caller, in.ID, in.Page)
		})
	handle(r, op{"POST /tasks/{id}/runs", "wake", "Wake a participant again", http.StatusCreated},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.WakeRequest]) (api.RunReply, error) {
			return runReply(r.Engine.Wake(ctx, caller, in.ID, in.Body))
		})
	handle(r, op{"POST /agents/{id}/wake", "wakeFailedRuns", "Wake an agent's runs that have failed, or wait to be tried again", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *pageOf) (api.RunList, error) {
			return r.Engine.WakeFailed(ctx, caller, in.ID, in.Page)
		})
	handle(r, op{"GET /runs", "listInbox", "List the caller's open runs", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *api.Page) (api.RunList, error) {
			return r.Engine.Inbox(ctx, caller, *in)
		})
	claimRun(r)
	handle(r, op{"POST /tasks/{id}/turn/heartbeat", "heartbeat", "Renew a run's lease, and learn if it was cancelled", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *ByID) (api.RunReply, error) {
			return runReply(r.Engine.Heartbeat(ctx, caller, in.ID))
		})
	handle(r, op{"POST /tasks/{id}/turn/handoff", "handOff", "Say, as the runner, that the work is ready", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWithOptional[api.Handoff]) (api.HandedOff, error) {
			return r.Engine.HandOff(ctx, caller, in.ID, orZero(in.Body))
		})
	handle(r, op{"POST /tasks/{id}/turn/give-back", "giveBack", "Return a claimed run to the queue, which uses up no try", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *ByID) (api.TaskReply, error) {
			return taskReply(r.Engine.GiveBack(ctx, caller, in.ID))
		})
	handle(r, op{"POST /tasks/{id}/turn/complete", "completeTurn", "End a run", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWithOptional[api.TurnEnd]) (api.TaskReply, error) {
			return taskReply(r.Engine.EndTurn(ctx, caller, in.ID, orZero(in.Body)))
		})
}

func runReply(run api.Run, err error) (api.RunReply, error) { return api.RunReply{Run: run}, err }
