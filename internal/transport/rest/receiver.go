package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/transport/web"
)

func receivers(r *Router) {
	handle(r, op{"GET /receivers", "listReceivers", "List the receivers, with each one's backlog and last failure", http.StatusOK},
		withOutbox(r, func(ctx context.Context, box web.Outbox, caller identity.Caller, _ *struct{}) (api.ReceiverList, error) {
			return box.Receivers(ctx, caller)
		}))
	handle(r, op{"POST /receivers/{id}/test", "testReceiver", "Send a receiver a test", http.StatusOK},
		withOutbox(r, func(ctx context.Context, box web.Outbox, caller identity.Caller, in *byIDWithOptional[NoFields]) (api.TestResult, error) {
			return box.Test(ctx, caller, in.ID)
		}))
	handle(r, op{"POST /receivers/{id}/retry", "retryReceiver", "Send again what was given up", http.StatusOK},
		withOutbox(r, func(ctx context.Context, box web.Outbox, caller identity.Caller, in *byIDWithOptional[NoFields]) (api.Retried, error) {
			return box.Retry(ctx, caller, in.ID)
		}))
}

func withOutbox[In, Out any](r *Router, call func(context.Context, web.Outbox, identity.Caller, *In) (Out, error)) func(context.Context, *engine.Caller, *In) (Out, error) {
	return func(ctx context.Context, caller *engine.Caller, in *In) (out Out, err error) {
		box, err := r.Outbox(ctx)
		if err != nil {
			return out, err
		}
		return call(ctx, box, caller.Caller, in)
	}
}
