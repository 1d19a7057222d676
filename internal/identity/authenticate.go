package identity

import (
	"context"

	"quorate/internal/api"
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
	if err := d.CheckKey(key); err != nil {
		return Caller{}, err
	}
	d.uses.note(key.ID, d.now())
	return Caller{Role: key.Role, Subject: key.Subject, KeyID: key.ID, SignIn: key.SignIn, Linked: !isKey, ExpiresAt: key.ExpiresAt}, nil
}

// CheckKey refuses a key that is absent or has expired, or whose person is disabled.
func (d *Directory) CheckKey(key *Key) error {
	switch {
	case key == nil:
		return refusal.Unauthenticated.Errorf("the key is unknown or has been revoked, or has expired; sign in again, or ask an admin for a new one")
	case key.Disabled:
		return refusal.Unauthenticated.Errorf("this key's person has been disabled; ask an admin")
	case key.expired(d.now()) && key.SignIn:
		return refusal.Unauthenticated.Errorf("the sign-in has expired; sign in again")
	case key.expired(d.now()):
		return refusal.Unauthenticated.Errorf("the key has expired; ask an admin for a new one")
	}
	return nil
}

// Link returns an address that opens the board, below a root, as the caller. It holds a short-lived stand-in
// for their key, in the fragment, which a browser does not send.
func (d *Directory) Link(ctx context.Context, caller Caller, root string) (api.Link, error) {
	if err := Readers.Check(caller, "make a link to the board"); err != nil {
		return api.Link{}, err
	}
	if caller.Linked {
		return api.Link{}, refusal.Forbidden.Errorf("a link may not make another, or it would never expire; use the key itself")
	}
	now := d.now()
	expiresAt := now.Add(TokenLifetime)
	if caller.ExpiresAt != 0 {
		expiresAt = min(expiresAt, caller.ExpiresAt)
	}
	token, err := d.Secrets.StandIn(ctx, caller.KeyID, now.Time())
	return api.Link{URL: root + "/#key=" + token, ExpiresAt: expiresAt.Time()}, err
}
