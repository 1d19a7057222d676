package web

import (
	"context"

	"quorate/internal/api"
	"quorate/internal/identity"
)

// Outbox is what handlers ask of an *outbox.Outbox. It is an interface so that the functions which send nothing do not link that.
type Outbox interface {
	Hook(ctx context.Context, forge string, header func(string) string, body []byte) error
	Receivers(ctx context.Context, caller identity.Caller) (api.ReceiverList, error)
	Test(ctx context.Context, caller identity.Caller, name string) (api.TestResult, error)
	Retry(ctx context.Context, caller identity.Caller, name string) (api.Retried, error)
}
