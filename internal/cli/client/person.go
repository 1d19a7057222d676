package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// PutPerson registers or changes a person.
func (c Client) PutPerson(ctx context.Context, id string, in api.PersonEdit) (api.Person, error) {
	reply, err := call[api.PersonReply](ctx, c, http.MethodPut, path("people", id), in)
	return reply.Person, err
}

// People reads a page of people.
func (c Client) People(ctx context.Context, page api.Page) (api.PersonList, error) {
	return call[api.PersonList](ctx, c, http.MethodGet, "/people"+query(page), nil)
}
