package engine

import (
	"cmp"
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
)

// CreateKey makes a key. Only its hash is kept.
func (e *Engine) CreateKey(ctx context.Context, caller *Caller, in api.NewKey) (api.IssuedKey, error) {
	if err := cmp.Or(identity.Admins.Check(caller.Caller, "create a key"), limits.CheckID("subject", in.Subject)); err != nil {
		return api.IssuedKey{}, err
	}
	if !identity.Keyholders.Allows(identity.Caller{Role: in.Role}) {
		return api.IssuedKey{}, refusal.Invalid.Errorf("role must be viewer, user, admin or agent, not %.40q", in.Role)
	}
	key := &Key{ID: e.newID(), Role: in.Role, Subject: in.Subject, CreatedAt: e.now()}
	var secret string
	secret, key.Hash = identity.NewKey(key.ID)

	err := e.retry(ctx, func() error {
		owner, err := e.ownerOf(ctx, key)
		switch {
		case err != nil:
			return err
		case owner == nil:
		case slices.Contains(owner.KeyIDs, key.ID):
			return nil
		case len(owner.KeyIDs) >= limits.MaxKeysPerAgent:
			return refusal.Invalid.Errorf("agent %q has reached the limit of %d keys; revoke one first", owner.ID, limits.MaxKeysPerAgent)
		default:
			owner.KeyIDs = append(owner.KeyIDs, key.ID)
		}
		return e.store.AddKey(ctx, key, owner)
	})
	if err != nil {
		return api.IssuedKey{}, err
	}
	return api.IssuedKey{Key: key.view(), Secret: secret}, nil
}

// Keys lists the keys, without their secrets.
func (e *Engine) Keys(ctx context.Context, caller *Caller, page api.Page) (api.KeyList, error) {
	if err := identity.Admins.Check(caller.Caller, "list keys"); err != nil {
		return api.KeyList{}, err
	}
	keys, more, err := fillPage("keys", page, func(after string, n int) ([]row[api.Key], bool, error) {
		found, more, err := e.store.ListKeys(ctx, after, n)
		return rowsOf(found, func(key *Key) (string, *api.Key) { return key.ID, new(key.view()) }), more, err
	})
	return api.KeyList{Keys: keys, More: more}, err
}

// RevokeKey stops a key from working, at once.
func (e *Engine) RevokeKey(ctx context.Context, caller *Caller, id string) error {
	if err := identity.Admins.Check(caller.Caller, "revoke a key"); err != nil {
		return err
	}
	// The id is not echoed, in case someone passed the key itself.
	absent := refusal.NotFound.Errorf("there is no key with that id; list the keys to find it")
	if limits.CheckID("id", id) != nil {
		return absent
	}
	return e.retry(ctx, func() error {
		key, err := e.store.Key(ctx, id)
		if err != nil || key == nil {
			return cmp.Or(err, absent)
		}
		// From here on, finding no key means that an attempt in doubt has landed.
		absent = nil
		owner, err := e.ownerOf(ctx, key)
		if refusal.Invalid.Is(err) {
			return nil // The agent has just been deleted, and its keys with it.
		} else if err != nil {
			return err
		}
		if owner != nil {
			owner.KeyIDs = slices.DeleteFunc(owner.KeyIDs, func(each string) bool { return each == id })
		}
		return e.store.RemoveKey(ctx, id, owner)
	})
}

// ownerOf returns the next version of the agent that a key belongs to, or nil for a person's key.
func (e *Engine) ownerOf(ctx context.Context, key *Key) (*Agent, error) {
	if key.Role != api.AgentRole {
		return nil, nil
	}
	agents, err := e.registered(ctx, policy.Agent(key.Subject))
	if err != nil {
		return nil, err
	}
	owner := agents[key.Subject]
	owner.Version++
	return owner, nil
}

func (k *Key) view() api.Key {
	return api.Key{ID: k.ID, Role: k.Role, Subject: k.Subject, CreatedAt: k.CreatedAt.Time()}
}
