package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
)

func people(r *Router) {
	handle(r, op{"PUT /people/{id}", "putPerson", "Register, change or disable a person", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *byIDWith[api.PersonEdit]) (api.PersonReply, error) {
			person, err := r.Directory.PutPerson(ctx, caller.Caller, in.ID, in.Body)
			return api.PersonReply{Person: person}, err
		})
	handle(r, op{"GET /people", "listPeople", "List people", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *api.Page) (api.PersonList, error) {
			return r.Directory.People(ctx, caller.Caller, *in)
		})
}
