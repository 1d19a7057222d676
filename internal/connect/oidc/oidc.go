// Package oidc signs people in at an OpenID Connect provider, by the code flow with PKCE.
//
// The server keeps nothing between the steps. Whoever starts a sign-in, a tab of the board or the command line, keeps
// its verifier, from which the state and the nonce are derived. So a code is of use only to the one who asked for it.
package oidc

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	openid "github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"quorate/internal/api"
	"quorate/internal/base/environment"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/settings"
)

// A redirect would carry the client's secret to another address.
var client = &http.Client{
	Timeout:       8 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

type provider struct {
	settings.SignIn
	// publicURL, if set, is the root of the service whatever a request says.
	publicURL string
	now       func() time.Time
}

// New returns the provider that the settings name, or nil. It calls nobody.
func New(signIn *settings.SignIn, publicURL string, env environment.Environment) identity.Provider {
	if signIn == nil {
		return nil
	}
	return provider{*signIn, publicURL, env.Now}
}

func (p provider) at(root, path string) string {
	if p.publicURL != "" {
		root = p.publicURL
	}
	return root + path
}

// discover reads the provider's description afresh, so that its keys are never out of date.
func (p provider) discover(ctx context.Context, root string) (*openid.Provider, *oauth2.Config, error) {
	var offers struct {
		Scopes []string `json:"scopes_supported"`
	}
	found, err := openid.NewProvider(ctx, p.Issuer)
	if err == nil {
		err = found.Claims(&offers)
	}
	if err != nil {
		return nil, nil, errUnavailable(err)
	}
	config := &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: string(p.ClientSecret), Endpoint: found.Endpoint(),
		RedirectURL: p.at(root, api.CallbackPath), Scopes: []string{openid.ScopeOpenID, "profile", "email"},
	}
	// Some providers refuse a scope that they do not know.
	if slices.Contains(offers.Scopes, "groups") {
		config.Scopes = append(config.Scopes, "groups")
	}
	return found, config, nil
}

// derive returns a value that gives nothing of the verifier away.
func derive(purpose, verifier string) string {
	return oauth2.S256ChallengeFromVerifier(purpose + " " + verifier)
}

func (p provider) Start(ctx context.Context, root string, in api.SignInRequest) (api.SignInStart, error) {
	_, config, err := p.discover(openid.ClientContext(ctx, client), root)
	if err != nil {
		return api.SignInStart{}, err
	}
	verifier := oauth2.GenerateVerifier()
	state := derive("state", verifier)
	if in.Port != 0 {
		state += "." + strconv.Itoa(in.Port)
	}
	address := config.AuthCodeURL(state, oauth2.S256ChallengeOption(verifier), openid.Nonce(derive("nonce", verifier)))
	return api.SignInStart{URL: address, State: state, Verifier: verifier}, nil
}

// CallbackTarget leads to the board or to the browser's own machine, and nowhere else.
func (p provider) CallbackTarget(root, query string) string {
	given, _ := url.ParseQuery(query) // What cannot be read is left out, and the sign-in then fails.
	passed := url.Values{"state": {given.Get("state")}}
	for _, name := range []string{"code", "error"} {
		if given.Has(name) {
			passed.Set(name, given.Get(name))
		}
	}
	_, suffix, _ := strings.Cut(given.Get("state"), ".")
	if port, err := strconv.ParseUint(suffix, 10, 16); err == nil {
		return fmt.Sprintf("http://127.0.0.1:%d%s?%s", port, api.CallbackPath, passed.Encode())
	}
	return p.at(root, "/#sign-in?"+passed.Encode())
}

func (p provider) Finish(ctx context.Context, root string, proof api.SignInProof) (identity.Visitor, error) {
	if state, _, _ := strings.Cut(proof.State, "."); state != derive("state", proof.Verifier) {
		return identity.Visitor{}, errRefused("it was started somewhere else")
	}
	ctx = openid.ClientContext(ctx, client)
	found, config, err := p.discover(ctx, root)
	if err != nil {
		return identity.Visitor{}, err
	}
	token, err := config.Exchange(ctx, proof.Code, oauth2.VerifierOption(proof.Verifier))
	if err != nil {
		return identity.Visitor{}, errExchange(err)
	}
	raw, _ := token.Extra("id_token").(string)
	idToken, err := found.Verifier(&openid.Config{ClientID: p.ClientID, Now: p.now}).Verify(ctx, raw)
	switch {
	case err != nil:
		return identity.Visitor{}, errRefused("the provider's ID token is not valid (%.300s)", err)
	case idToken.Nonce != derive("nonce", proof.Verifier):
		return identity.Visitor{}, errRefused("the provider's ID token has the nonce of another sign-in")
	case idToken.Subject == "":
		return identity.Visitor{}, errRefused("the provider's ID token has no subject")
	}
	said, err := readClaims(ctx, found, token, idToken)
	if err != nil {
		return identity.Visitor{}, err
	}
	return said.visitor(p.SignIn, idToken.Subject), nil
}

func errRefused(format string, args ...any) error {
	return refusal.Unauthenticated.Errorf("the sign-in is refused: %s; start again", fmt.Sprintf(format, args...))
}

// errExchange leaves out the body of the provider's answer, which may quote the request.
func errExchange(err error) error {
	answer, answered := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case !answered:
		return errUnavailable(err)
	case answer.ErrorCode == "":
		return errUnavailable(fmt.Errorf("the token endpoint answered %s", answer.Response.Status))
	default:
		return errRefused("the provider answered %.60q, so the code is spent, or client_id or client_secret is wrong", answer.ErrorCode)
	}
}

func errUnavailable(cause error) error {
	return &refusal.Error{Code: refusal.Unavailable, Message: "the sign-in provider did not answer as it should; the log has the cause", Cause: cause}
}
