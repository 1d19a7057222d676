// Package oidctest is an OpenID Connect provider that says what a test tells it to, true or not.
package oidctest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

// The one client that the provider knows.
const (
	ClientID     = "quorate"
	ClientSecret = "the-client-secret"
)

// Claims are a token's.
type Claims = map[string]any

// Account is who is at the browser.
type Account struct {
	// Claims are added to the ID token's, and replace them. Info is added to the subject in userinfo.
	Claims, Info Claims
	// Key signs the ID token in place of the provider's present one.
	Key *ecdsa.PrivateKey
}

// User returns an account with a subject, a user name and groups.
func User(subject, login string, groups ...string) Account {
	return Account{Claims: Claims{"sub": subject, "preferred_username": login, "groups": groups}}
}

// Provider listens on loopback until the test ends.
type Provider struct {
	URL string

	mu     sync.Mutex
	key    *ecdsa.PrivateKey
	codes  map[string]grant
	tokens map[string]Account
}

type grant struct {
	Account
	asked url.Values
}

// Start starts a provider.
func Start(tb testing.TB) *Provider {
	p := &Provider{codes: map[string]grant{}, tokens: map[string]Account{}}
	p.RotateKey(tb)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		defer p.mu.Unlock()
		status, answer := p.answer(r)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(answer)
	}))
	tb.Cleanup(server.Close)
	p.URL = server.URL
	return p
}

// RotateKey withdraws the key that signs ID tokens, and returns it.
func (p *Provider) RotateKey(tb testing.TB) (withdrawn *ecdsa.PrivateKey) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(tb, err)
	p.mu.Lock()
	defer p.mu.Unlock()
	withdrawn, p.key = p.key, key
	return withdrawn
}

func (p *Provider) answer(r *http.Request) (status int, answer any) {
	switch r.URL.Path {
	case "/.well-known/openid-configuration":
		return http.StatusOK, Claims{
			"issuer": p.URL, "authorization_endpoint": p.URL + "/authorize", "token_endpoint": p.URL + "/token",
			"jwks_uri": p.URL + "/keys", "userinfo_endpoint": p.URL + "/userinfo", "id_token_signing_alg_values_supported": []string{"ES256"},
		}
	case "/keys":
		return http.StatusOK, jose.JSONWebKeySet{Keys: []jose.JSONWebKey{{Key: p.key.Public()}}}
	case "/token":
		return p.exchange(r)
	case "/userinfo":
		if account, known := p.tokens[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]; known {
			info := Claims{"sub": account.Claims["sub"]}
			maps.Copy(info, account.Info)
			return http.StatusOK, info
		}
	}
	return http.StatusNotFound, nil
}

func (p *Provider) exchange(r *http.Request) (status int, answer any) {
	granted, known := p.codes[r.FormValue("code")]
	delete(p.codes, r.FormValue("code"))
	if id, secret, _ := r.BasicAuth(); !known || id != ClientID || secret != ClientSecret || r.FormValue("redirect_uri") != granted.asked.Get("redirect_uri") ||
		oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != granted.asked.Get("code_challenge") {
		return http.StatusBadRequest, Claims{"error": "invalid_grant"}
	}
	// It outlasts any move of a test's clock.
	claims := jwt.MapClaims{"iss": p.URL, "aud": ClientID, "exp": time.Now().AddDate(1, 0, 0).Unix(), "nonce": granted.asked.Get("nonce")}
	maps.Copy(claims, granted.Claims)
	if granted.Key == nil {
		granted.Key = p.key
	}
	idToken, err := jwt.NewWithClaims(jwt.SigningMethodES256, claims).SignedString(granted.Key)
	if err != nil {
		return http.StatusInternalServerError, err.Error()
	}
	accessToken := rand.Text()
	p.tokens[accessToken] = granted.Account
	return http.StatusOK, Claims{"access_token": accessToken, "token_type": "Bearer", "id_token": idToken}
}

// Visit is a browser's stay at the provider. It returns where Quorate's callback then sends the browser.
func (p *Provider) Visit(tb testing.TB, address string, account Account) (wayBack string) {
	tb.Helper()
	query, isOurs := strings.CutPrefix(address, p.URL+"/authorize?")
	require.True(tb, isOurs, address)
	asked, err := url.ParseQuery(query)
	require.NoError(tb, err)
	require.Equal(tb, []string{ClientID, "code", "S256"}, []string{asked.Get("client_id"), asked.Get("response_type"), asked.Get("code_challenge_method")})
	code := rand.Text()
	p.mu.Lock()
	p.codes[code] = grant{account, asked}
	p.mu.Unlock()

	answer, err := client.Client{URL: asked.Get("redirect_uri")}.Send(tb.Context(), http.MethodGet, "?"+url.Values{"code": {code}, "state": asked["state"]}.Encode(), nil)
	require.NoError(tb, err)
	defer answer.Body.Close()
	require.Equal(tb, http.StatusSeeOther, answer.StatusCode)
	return answer.Header.Get("Location")
}

// Prove takes a sign-in as far as the board does before it asks for its key.
func (p *Provider) Prove(tb testing.TB, server client.Client, account Account) api.SignInProof {
	tb.Helper()
	start, err := server.StartSignIn(tb.Context(), api.SignInRequest{})
	require.NoError(tb, err)
	wayBack := p.Visit(tb, start.URL, account)
	query, toTheBoard := strings.CutPrefix(wayBack, server.URL+"/#sign-in?")
	require.True(tb, toTheBoard, wayBack)
	back, err := url.ParseQuery(query)
	require.NoError(tb, err)
	return api.SignInProof{Code: back.Get("code"), State: back.Get("state"), Verifier: start.Verifier}
}

// SignIn signs an account in as the board does.
func (p *Provider) SignIn(tb testing.TB, server client.Client, account Account) (api.IssuedKey, error) {
	tb.Helper()
	server = server.As("")
	return server.FinishSignIn(tb.Context(), p.Prove(tb, server, account))
}
