package identity

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
)

// TokenLifetime bounds a token whose session is never ended.
const TokenLifetime = 24 * time.Hour

const minSecretBytes = 32

// Secrets returns the keys that tokens may be signed with. The first signs new ones.
// There are two during a rotation.
type Secrets func(context.Context) ([][]byte, error)

// FixedSecret is one key that never rotates.
func FixedSecret(secret []byte) Secrets {
	secrets := [][]byte{secret}
	return func(context.Context) ([][]byte, error) { return secrets, nil }
}

// claims has a Grant and the key that got it, or else only the key that it stands in for.
type claims struct {
	jwt.RegisteredClaims
	Grant
	KeyID string `json:"key,omitempty"`
}

// Sign returns a token that lets an agent act under a grant, for as long as a key lives.
func (s Secrets) Sign(ctx context.Context, agentID, keyID string, grant Grant, now time.Time) (string, error) {
	return s.sign(ctx, claims{Subject: agentID, Grant: grant, KeyID: keyID}, now)
}

// StandIn returns a token that does what a key does until it expires, for a link that should not hold the key itself.
func (s Secrets) StandIn(ctx context.Context, keyID string, now time.Time) (string, error) {
	return s.sign(ctx, claims{KeyID: keyID}, now)
}

func (s Secrets) sign(ctx context.Context, c claims, now time.Time) (string, error) {
	secrets, err := s.load(ctx)
	if err != nil {
		return "", err
	}
	c.ExpiresAt = jwt.NewNumericDate(now.Add(TokenLifetime))
	return jwt.NewWithClaims(jwt.SigningMethodHS256, c).SignedString(secrets[0])
}

// verify checks a token's signature and expiry. Whether its session or key still lives is for the store to say.
func verify(secrets [][]byte, token string, now time.Time) (_ Caller, expires time.Time, err error) {
	var keys jwt.VerificationKeySet
	for _, secret := range secrets {
		keys.Keys = append(keys.Keys, secret)
	}
	var parsed claims
	_, err = jwt.ParseWithClaims(token, &parsed, func(*jwt.Token) (any, error) { return keys, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithExpirationRequired(),
		jwt.WithStrictDecoding(), jwt.WithTimeFunc(func() time.Time { return now }))
	switch {
	case errors.Is(err, jwt.ErrTokenExpired):
		return Caller{}, expires, refusal.Unauthenticated.Errorf("the token has expired; get a new one, or use a key")
	case err != nil:
		return Caller{}, expires, refusal.Unauthenticated.Errorf("the credential is neither a key nor a token of this server; check that it was copied whole")
	case parsed.TaskID == "":
		return Caller{KeyID: parsed.KeyID}, parsed.ExpiresAt.Time, nil
	}
	return Caller{Role: api.AgentRole, Subject: parsed.Subject, KeyID: parsed.KeyID, Grant: &parsed.Grant}, parsed.ExpiresAt.Time, nil
}

func (s Secrets) load(ctx context.Context) ([][]byte, error) {
	secrets, err := s(ctx)
	if err != nil {
		return nil, &refusal.Error{Code: refusal.Unavailable, Message: "the signing key cannot be read just now; try again", Cause: err}
	}
	if len(secrets) == 0 {
		return nil, errors.New("there is no signing key")
	}
	for _, secret := range secrets {
		if len(secret) < minSecretBytes {
			return nil, fmt.Errorf("a signing key is shorter than %d bytes", minSecretBytes)
		}
	}
	return secrets, nil
}
