package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// CreateKey makes a key.
func (c Client) CreateKey(ctx context.Context, in api.NewKey) (api.IssuedKey, error) {
	return call[api.IssuedKey](ctx, c, http.MethodPost, "/keys", in)
}

// Keys reads a page of keys.
func (c Client) Keys(ctx context.Context, page api.Page) (api.KeyList, error) {
	return call[api.KeyList](ctx, c, http.MethodGet, "/keys"+query(page), nil)
}

// RevokeKey revokes a key.
func (c Client) RevokeKey(ctx context.Context, id string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, path("keys", id), nil)
	return err
}

// Me reads who the credential says that the caller is.
func (c Client) Me(ctx context.Context) (api.Identity, error) {
	return call[api.Identity](ctx, c, http.MethodGet, "/me", nil)
}
