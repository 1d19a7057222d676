package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// SignInOffer reads whether people can sign in at a provider.
func (c Client) SignInOffer(ctx context.Context) (api.SignInOffer, error) {
	return call[api.SignInOffer](ctx, c, http.MethodGet, "/sign-in", nil)
}

// StartSignIn starts a sign-in.
func (c Client) StartSignIn(ctx context.Context, in api.SignInRequest) (api.SignInStart, error) {
	return call[api.SignInStart](ctx, c, http.MethodPost, "/sign-in/start", in)
}

// FinishSignIn trades a provider's code for a key that expires.
func (c Client) FinishSignIn(ctx context.Context, proof api.SignInProof) (api.IssuedKey, error) {
	return call[api.IssuedKey](ctx, c, http.MethodPost, "/sign-in/finish", proof)
}

// SignOut ends the sign-in whose key the client holds.
func (c Client) SignOut(ctx context.Context) error {
	_, err := call[struct{}](ctx, c, http.MethodPost, "/sign-out", nil)
	return err
}

// Link makes a link that opens the board as the caller.
func (c Client) Link(ctx context.Context) (api.Link, error) {
	return call[api.Link](ctx, c, http.MethodPost, "/links", nil)
}
