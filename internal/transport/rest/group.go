package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
)

func groups(r *Router) {
	handle(r, op{"PUT /groups/{id}", "putGroup", "Create a group, or replace its members", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.GroupEdit]) (api.GroupReply, error) {
			return r.Directory.PutGroup(ctx, caller.Caller, in.ID, in.Body)
		})
	handle(r, op{"GET /groups/{id}", "getGroup", "Read a group", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *ByID) (api.GroupReply, error) {
			group, err := r.Directory.Group(ctx, caller.Caller, in.ID)
			return api.GroupReply{Group: group}, err
		})
	handleQuietly(r, op{"DELETE /groups/{id}", "deleteGroup", "Delete a group", http.StatusNoContent},
		func(ctx context.Context, caller *engine.Caller, in *ByID) error {
			return r.Directory.DeleteGroup(ctx, caller.Caller, in.ID)
		})
	handle(r, op{"GET /groups", "listGroups", "List groups", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *api.Page) (api.GroupList, error) {
			return r.Directory.Groups(ctx, caller.Caller, *in)
		})
}
