package identity_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
)

var (
	secret      = []byte(strings.Repeat("s", 32))
	otherSecret = []byte(strings.Repeat("o", 32))
	secrets     = identity.FixedSecret(secret)
	noon        = time.Date(2027, time.January, 1, 12, 0, 0, 0, time.UTC)
	grant       = identity.Grant{TaskID: "task", SessionID: "session", Surface: api.Office, RunID: "run", Attempt: 2, Round: 3}
)

func sign(tb testing.TB, secrets identity.Secrets) string {
	tb.Helper()
	token, err := secrets.Sign(tb.Context(), "ada", "key-id", grant, noon)
	require.NoError(tb, err)
	return token
}

func holding(keys ...[]byte) identity.Secrets {
	return func(context.Context) ([][]byte, error) { return keys, nil }
}

// verifier is shared, so that what it remembers of one token is put to each test.
var verifier identity.Verifier

func TestATokenHoldsItsGrantUntilItExpires(t *testing.T) {
	token := sign(t, secrets)

	caller, err := verifier.Verify(t.Context(), secrets, token, noon.Add(identity.TokenLifetime-time.Second))
	require.NoError(t, err)
	assert.Equal(t, identity.Caller{Role: api.AgentRole, Subject: "ada", KeyID: "key-id", Grant: &grant}, caller)

	_, err = verifier.Verify(t.Context(), secrets, token, noon.Add(identity.TokenLifetime))
	assert.True(t, refusal.Unauthenticated.Is(err))
	assert.ErrorContains(t, err, "expired")
}

func TestAStandInNamesItsKeyAndHasNoRoleOfItsOwn(t *testing.T) {
	token, err := secrets.StandIn(t.Context(), "key-id", noon)
	require.NoError(t, err)

	caller, err := verifier.Verify(t.Context(), secrets, token, noon)
	require.NoError(t, err)
	assert.Equal(t, identity.Caller{KeyID: "key-id"}, caller)
	assert.False(t, identity.Everyone.Allows(caller))
}

func TestARotationHonoursTheOldKeyAndSignsWithTheNew(t *testing.T) {
	rotating := holding(otherSecret, secret)

	_, err := verifier.Verify(t.Context(), rotating, sign(t, secrets), noon)
	require.NoError(t, err)
	_, err = verifier.Verify(t.Context(), secrets, sign(t, rotating), noon)
	assert.True(t, refusal.Unauthenticated.Is(err))
}

func TestATokenThatWasGoodIsRefusedOnceItsSecretIsDropped(t *testing.T) {
	token := sign(t, secrets)
	_, err := verifier.Verify(t.Context(), secrets, token, noon)
	require.NoError(t, err)
	_, err = verifier.Verify(t.Context(), identity.FixedSecret([]byte(strings.Repeat("z", 32))), token, noon)
	assert.True(t, refusal.Unauthenticated.Is(err), err)
}

func TestATokenMadeAnyOtherWayIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		method jwt.SigningMethod
		key    any
		claims jwt.MapClaims
	}{
		"no signature":      {jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, jwt.MapClaims{"exp": noon.Unix() + 60}},
		"another secret":    {jwt.SigningMethodHS256, otherSecret, jwt.MapClaims{"exp": noon.Unix() + 60}},
		"another algorithm": {jwt.SigningMethodHS512, secret, jwt.MapClaims{"exp": noon.Unix() + 60}},
		"no expiry":         {jwt.SigningMethodHS256, secret, jwt.MapClaims{}},
	} {
		token, err := jwt.NewWithClaims(c.method, c.claims).SignedString(c.key)
		require.NoError(t, err)
		_, err = verifier.Verify(t.Context(), secrets, token, noon)
		assert.True(t, refusal.Unauthenticated.Is(err), name)
	}
}

func TestWithoutASoundSigningKeyNothingIsSignedOrVerified(t *testing.T) {
	for name, c := range map[string]struct {
		secrets identity.Secrets
		code    refusal.Code
	}{
		"none":       {holding(), refusal.Internal},
		"short":      {holding(secret, secret[:31]), refusal.Internal},
		"unreadable": {func(context.Context) ([][]byte, error) { return nil, errors.New("throttled") }, refusal.Unavailable},
	} {
		_, err := c.secrets.Sign(t.Context(), "ada", "key-id", grant, noon)
		assert.True(t, c.code.Is(err), name)
		_, err = verifier.Verify(t.Context(), c.secrets, sign(t, secrets), noon)
		assert.True(t, c.code.Is(err), name)
	}
}

// FuzzVerify checks that nothing passes but the one token that was signed.
func FuzzVerify(f *testing.F) {
	genuine := sign(f, secrets)
	for _, seed := range []string{"", "..", genuine, genuine + "=", genuine + ".", genuine[:len(genuine)-1], sign(f, holding(otherSecret))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, token string) {
		caller, err := verifier.Verify(t.Context(), secrets, token, noon)
		if err != nil {
			require.True(t, refusal.Unauthenticated.Is(err), err)
			require.Zero(t, caller)
			return
		}
		// Base64 skips line breaks, which no header can carry.
		require.Equal(t, genuine, strings.NewReplacer("\r", "", "\n", "").Replace(token))
	})
}
