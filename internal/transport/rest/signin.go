package rest

import (
	"cmp"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/transport/web"
)

func signIn(r *Router) {
	handleOpen(r, op{"GET /sign-in", "getSignIn", "See whether people can sign in at a provider", http.StatusOK},
		func(ctx context.Context, _ *struct{}) (api.SignInOffer, error) {
			provider, err := r.SignIn(ctx)
			return api.SignInOffer{Offered: provider != nil}, err
		})
	handleOpen(r, op{"POST /sign-in/start", "startSignIn", "Start a sign-in", http.StatusOK},
		func(ctx context.Context, in *withBody[api.SignInRequest]) (api.SignInStart, error) {
			provider, err := r.provider(ctx)
			if err != nil {
				return api.SignInStart{}, err
			}
			return provider.Start(ctx, r.root(ctx), in.Body)
		})
	r.mux.HandleFunc("GET "+api.CallbackPath, r.Open(r.callback))
	handleOpen(r, op{"POST /sign-in/finish", "finishSignIn", "Trade the provider's code for a key that expires", http.StatusCreated},
		func(ctx context.Context, in *withBody[api.SignInProof]) (api.IssuedKey, error) {
			provider, err := r.provider(ctx)
			if err != nil {
				return api.IssuedKey{}, err
			}
			visitor, err := provider.Finish(ctx, r.root(ctx), in.Body)
			if err != nil {
				return api.IssuedKey{}, err
			}
			return r.Directory.SignIn(ctx, visitor)
		})
	handleQuietly(r, op{"POST /sign-out", "signOut", "End the caller's sign-in", http.StatusNoContent},
		func(ctx context.Context, caller *engine.Caller, _ *struct{ Body *NoFields }) error {
			return r.Directory.SignOut(ctx, caller.Caller)
		})
	handle(r, op{"POST /links", "createLink", "Make a link that opens the board as the caller", http.StatusCreated},
		func(ctx context.Context, caller *engine.Caller, _ *struct{ Body *NoFields }) (api.Link, error) {
			return r.Directory.Link(ctx, caller.Caller, r.root(ctx))
		})
}

// callback passes the provider's answer on to whoever started the sign-in. It changes nothing, and gives no credential.
func (r *Router) callback(w http.ResponseWriter, req *http.Request) {
	provider, err := r.provider(req.Context())
	if err != nil {
		r.Fail(w, req, err)
		return
	}
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Location", provider.CallbackTarget(r.PublicURL(req), req.URL.RawQuery))
	w.WriteHeader(http.StatusSeeOther)
}

func (r *Router) provider(ctx context.Context) (identity.Provider, error) {
	provider, err := r.SignIn(ctx)
	if provider == nil {
		return nil, cmp.Or(err, refusal.NotFound.Errorf("this server has no sign_in in its settings; ask an admin for a key"))
	}
	return provider, nil
}

func (r *Router) root(ctx context.Context) string { return r.PublicURL(web.RequestOf(ctx).HTTP) }

// handleOpen mounts a route that needs no credential.
func handleOpen[In, Out any](r *Router, o op, call func(context.Context, *In) (Out, error)) {
	operation := r.operation(o)
	operation.Security = []map[string][]string{}
	huma.Register(r.openAPI, operation, func(ctx context.Context, in *In) (*reply[Out], error) {
		out, err := call(ctx, in)
		if err != nil {
			return nil, &errorReply{*r.Refusal(ctx, err)}
		}
		return &reply[Out]{out}, nil
	})
}
