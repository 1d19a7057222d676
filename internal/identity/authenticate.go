package identity

import (
	"context"

	"quorate/internal/base/refusal"
)

// Identify says who holds a credential. For a key that costs one read. For a token it reads nothing:
// the caller must give the token's key to CheckKey, and can fetch that together with the token's task.
func (d *Directory) Identify(ctx context.Context, credential string) (Caller, error) {
	if credential == "" {
		return Caller{}, refusal.Unauthenticated.Errorf("send a key or a token in the header Authorization: Bearer")
	}
	id, isKey := KeyID(credential)
	if !isKey {
		caller, err := d.tokens.Verify(ctx, d.Secrets, credential, d.Environment.Now())
		if id = caller.KeyID; err != nil || caller.Grant != nil {
			return caller, err
		}
	}
	key, err := d.Store.Key(ctx, id)
	if err != nil {
		return Caller{}, err
	}
	if key != nil && isKey && !KeyMatches(credential, key.Hash) {
		key = nil
	}
	if err := CheckKey(key); err != nil {
		return Caller{}, err
	}
	return Caller{Role: key.Role, Subject: key.Subject, KeyID: key.ID}, nil
}

// CheckKey refuses a key that is absent, or whose person is disabled.
func CheckKey(key *Key) error {
	switch {
	case key == nil:
		return refusal.Unauthenticated.Errorf("the key is unknown or has been revoked; ask an admin for a new one")
	case key.Disabled:
		return refusal.Unauthenticated.Errorf("this key's person has been disabled; ask an admin")
	}
	return nil
}

// SignInToken returns a short-lived stand-in for a key, to put in a link to the board.
func (d *Directory) SignInToken(ctx context.Context, key string) (string, error) {
	caller, err := d.Identify(ctx, key)
	if err != nil {
		return "", err
	}
	return d.Secrets.StandIn(ctx, caller.KeyID, d.Environment.Now())
}
