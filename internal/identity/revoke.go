package identity

import (
	"cmp"
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/audit"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
)

// RevokeKey stops a key from working at once, and with it every token that it got.
func (d *Directory) RevokeKey(ctx context.Context, caller Caller, id string) error {
	if err := Admins.Check(caller, "revoke a key"); err != nil {
		return err
	}
	// The id is not echoed, in case someone passed the key itself.
	absent := refusal.NotFound.Errorf("there is no key with that id, or it has been revoked already; list the keys to find it")
	if limits.CheckID("id", id) != nil {
		return absent
	}
	return d.removeKey(ctx, id, absent, new(d.Request(caller)))
}

// removeKey returns absent, which may be nil, if there is no such key. One that a request revokes stays in the list, unless it is a sign-in.
func (d *Directory) removeKey(ctx context.Context, id string, absent error, revokedBy *audit.Request) error {
	return d.update(ctx, func() (Update, error) {
		key, err := d.Store.Key(ctx, id)
		if err != nil || key == nil {
			return Update{}, cmp.Or(err, absent)
		}
		// From here on, finding no key means that an earlier attempt, whose answer was lost, succeeded.
		absent = nil
		update, err := d.planWithout(ctx, key)
		if revokedBy != nil {
			key.RevokedAt, update.Audit = revokedBy.At, revokedBy.Did(audit.KeyRevoked, key.details())
		}
		if revokedBy == nil || key.SignIn {
			update.RemoveKeys = []string{id}
		} else {
			update.RevokeKeys = []*Key{key}
		}
		return update, err
	})
}

// planWithout returns the next version of a key's holder, once the key has gone.
func (d *Directory) planWithout(ctx context.Context, key *Key) (Update, error) {
	if key.Role == api.AgentRole {
		agent, err := d.agent(ctx, key.Subject)
		if err != nil || !agent.Exists() {
			return Update{}, err
		}
		agent.Version, agent.KeyIDs = agent.Version+1, slices.DeleteFunc(agent.KeyIDs, func(id string) bool { return id == key.ID })
		return Update{Agent: agent}, nil
	}
	update, err := d.planPerson(ctx, key.Subject, func(person *Person) error {
		if !key.givesVote() {
			return nil
		}
		keys, err := d.keysOf(ctx, person)
		person.HasVotingKey = slices.ContainsFunc(keys, func(other *Key) bool { return other.ID != key.ID && other.givesVote() })
		return err
	})
	// Format 1 let two subjects differ by case alone. The second has no record, and its key must still be revocable.
	if refusal.Conflict.Is(err) {
		return Update{}, nil
	}
	return update, err
}
