package signin_test

import (
	"maps"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/test/harness"
	"quorate/test/testenv"
	"quorate/test/testenv/oidctest"
)

func TestWithNoSettingsNobodyCanSignIn(t *testing.T) {
	t.Parallel()
	w := harness.NewLocal(t, testenv.SQLite(t))
	assert.False(t, harness.Must(w.API.As("").SignInOffer(t.Context()))(t).Offered)
	_, err := w.API.StartSignIn(t.Context(), api.SignInRequest{})
	assert.Contains(t, harness.Refused(t, refusal.NotFound, err), "no sign_in")
	assert.Equal(t, http.StatusNotFound, w.SendToRoot(http.MethodGet, api.CallbackPath, nil).Status)
}

func TestAFaultyTokenIsRefusedAndWritesNothing(t *testing.T) {
	c := newCompany(t)
	commits := c.Table.CommitCount()
	for reason, claims := range map[string]oidctest.Claims{
		"different provider": {"iss": "https://elsewhere.example"},
		"audience":           {"aud": "another-client"},
		"expired":            {"exp": time.Now().Add(-time.Minute).Unix()},
		"nonce":              {"nonce": "another"},
		"the nonce":          {"nonce": nil},
		"no subject":         {"sub": ""},
	} {
		account := engineer("1", "mira")
		maps.Copy(account.Claims, claims)
		assert.Contains(t, c.refuses(refusal.Unauthenticated, account), reason)
	}
	mixedUp := engineer("1", "mira")
	mixedUp.Info = oidctest.Claims{"sub": "2"}
	assert.Contains(t, c.refuses(refusal.Unauthenticated, mixedUp), "someone else")
	assert.Equal(t, commits, c.Table.CommitCount())
}

func TestARotatedKeyIsTakenUpAndTheOldOneDropped(t *testing.T) {
	c := newCompany(t)
	mira := engineer("1", "mira")
	c.signIn(mira)
	withdrawn := c.provider.RotateKey(t)
	stale := mira
	stale.Key = withdrawn
	assert.Contains(t, c.refuses(refusal.Unauthenticated, stale), "signature")
	assert.Equal(t, "mira", c.signIn(mira).Subject)
}

func TestACodeWorksOnceAndOnlyForWhoeverAskedForIt(t *testing.T) {
	c := newCompany(t)
	prove := func() api.SignInProof { return c.provider.Prove(t, c.API, engineer("1", "mira")) }
	refused := func(proof api.SignInProof) string {
		_, err := c.API.FinishSignIn(t.Context(), proof)
		return harness.Refused(t, refusal.Unauthenticated, err)
	}
	mine, theirs := prove(), prove()
	assert.Contains(t, refused(api.SignInProof{Code: theirs.Code, State: theirs.State, Verifier: mine.Verifier}), "started somewhere else")
	assert.Contains(t, refused(api.SignInProof{Code: theirs.Code, State: mine.State, Verifier: mine.Verifier}), "invalid_grant")

	c.Server.Config.PublicURL = c.API.URL
	key := harness.Must(c.Elsewhere(c.Actor).API.FinishSignIn(t.Context(), mine))(t)
	assert.True(t, c.works(key.Secret), "another process can finish a sign-in")
	assert.Contains(t, refused(mine), "invalid_grant")
	for _, secret := range []string{key.Secret, mine.Code, mine.Verifier, oidctest.ClientSecret} {
		assert.NotContains(t, c.Logs.String(), secret)
	}
}

func TestTheCallbackLeadsOnlyToTheBoardOrToLoopback(t *testing.T) {
	c := newCompany(t)
	for state, want := range map[string]string{
		"s":                     c.API.URL + "/#sign-in?",
		"s.4321":                "http://127.0.0.1:4321/sign-in/callback?",
		"s.80@other.example":    c.API.URL + "/#sign-in?",
		"s.99999":               c.API.URL + "/#sign-in?",
		"https://other.example": c.API.URL + "/#sign-in?",
		"s\r\nSet-Cookie: a=b":  c.API.URL + "/#sign-in?",
	} {
		query := url.Values{"state": {state}, "error": {"access_denied"}}.Encode()
		answer, err := client.Client{URL: c.API.URL}.Send(t.Context(), http.MethodGet, api.CallbackPath+"?next=/x&"+query, nil)
		require.NoError(t, err)
		require.NoError(t, answer.Body.Close())
		assert.Equal(t, want+query, answer.Header.Get("Location"))
		assert.Equal(t, "no-referrer", answer.Header.Get("Referrer-Policy"))
	}
}

func TestAPageOfAnotherOriginCannotStartASignIn(t *testing.T) {
	c := newCompany(t)
	request := harness.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, c.API.URL+api.Prefix+"/sign-in/start", nil))(t)
	request.Header.Set("Sec-Fetch-Site", "cross-site")
	answer, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	require.NoError(t, answer.Body.Close())
	assert.Equal(t, http.StatusForbidden, answer.StatusCode)
}
