package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// Receivers says how each receiver of the outbox stands.
func (c Client) Receivers(ctx context.Context) ([]api.Receiver, error) {
	list, err := call[api.ReceiverList](ctx, c, http.MethodGet, "/receivers", nil)
	return list.Receivers, err
}

// TestReceiver sends a receiver a test.
func (c Client) TestReceiver(ctx context.Context, name string) (api.TestResult, error) {
	return call[api.TestResult](ctx, c, http.MethodPost, path("receivers", name, "test"), nil)
}

// RetryReceiver sends again a batch of the messages that were given up.
func (c Client) RetryReceiver(ctx context.Context, name string) (api.Retried, error) {
	return call[api.Retried](ctx, c, http.MethodPost, path("receivers", name, "retry"), nil)
}
