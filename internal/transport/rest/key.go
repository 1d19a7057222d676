package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
)

func keys(r *Router) {
	handle(r, op{"POST /keys", "createKey", "Create a key, which is shown once", http.StatusCreated},
		func(ctx context.Context, caller *engine.Caller, in *withBody[api.NewKey]) (api.IssuedKey, error) {
			return r.Directory.CreateKey(ctx, caller.Caller, in.Body)
		})
	handle(r, op{"GET /keys", "listKeys", "List keys", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *api.Page) (api.KeyList, error) {
			return r.Directory.Keys(ctx, caller.Caller, *in)
		})
	handleQuietly(r, op{"DELETE /keys/{id}", "revokeKey", "Revoke a key", http.StatusNoContent},
		func(ctx context.Context, caller *engine.Caller, in *ByID) error {
			return r.Directory.RevokeKey(ctx, caller.Caller, in.ID)
		})
	handle(r, op{"GET /me", "getMe", "See who the credential says you are", http.StatusOK},
		func(_ context.Context, caller *engine.Caller, _ *struct{}) (api.Identity, error) {
			return caller.Identity(), nil
		})
}
