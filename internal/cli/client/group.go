package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// PutGroup creates a group, or replaces its members.
func (c Client) PutGroup(ctx context.Context, id string, members []string) (api.GroupReply, error) {
	return call[api.GroupReply](ctx, c, http.MethodPut, path("groups", id), api.GroupEdit{Members: append([]string{}, members...)})
}

// Group reads a group.
func (c Client) Group(ctx context.Context, id string) (api.Group, error) {
	reply, err := call[api.GroupReply](ctx, c, http.MethodGet, path("groups", id), nil)
	return reply.Group, err
}

// DeleteGroup deletes a group.
func (c Client) DeleteGroup(ctx context.Context, id string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, path("groups", id), nil)
	return err
}

// Groups reads a page of groups.
func (c Client) Groups(ctx context.Context, page api.Page) (api.GroupList, error) {
	return call[api.GroupList](ctx, c, http.MethodGet, "/groups"+query(page), nil)
}
