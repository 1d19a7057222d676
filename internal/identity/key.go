package identity

import (
	"cmp"
	"context"
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/audit"
	"quorate/internal/base/environment"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/task"
)

// Key is the record of a key. Every write of one also writes the next version of its holder, so of two concurrent changes to a holder's keys one must retry.
type Key struct {
	ID        string       `cbor:"1,keyasint"`
	Role      api.Role     `cbor:"2,keyasint"`
	Subject   string       `cbor:"3,keyasint"`
	Hash      []byte       `cbor:"4,keyasint"`
	CreatedAt task.Instant `cbor:"5,keyasint"`
	// Disabled repeats its person's flag, so that one read settles a request.
	Disabled bool `cbor:"6,keyasint,omitempty"`
	// ExpiresAt is zero for a key that never does.
	ExpiresAt task.Instant `cbor:"7,keyasint,omitempty"`
	// SignIn marks the key of a sign-in, which its holder can end.
	SignIn bool `cbor:"8,keyasint,omitempty"`
	// RevokedAt is set only in the list of keys, since requests no longer find a revoked one.
	RevokedAt task.Instant `cbor:"20,keyasint,omitempty"`
	// Format1 is set in a list of keys, on those that are stored in that format.
	Format1 bool `cbor:"-"`
}

func (k *Key) view() api.Key {
	return api.Key{
		ID: k.ID, Role: k.Role, Subject: k.Subject, Disabled: k.Disabled, SignIn: k.SignIn,
		CreatedAt: k.CreatedAt.Time(), ExpiresAt: timeOrZero(k.ExpiresAt), RevokedAt: timeOrZero(k.RevokedAt),
	}
}

func (k *Key) details() api.AuditDetails {
	return api.AuditDetails{ID: k.ID, Role: k.Role, Subject: k.Subject}
}

func timeOrZero(at task.Instant) time.Time {
	if at == 0 {
		return time.Time{}
	}
	return at.Time()
}

func (k *Key) expired(now task.Instant) bool { return k.ExpiresAt != 0 && k.ExpiresAt <= now }

func (k *Key) votes() bool { return Voters.Allows(Caller{Role: k.Role}) }

// givesVote leaves out sign-ins: their person's vote comes from the Account, and lasts between sign-ins.
func (k *Key) givesVote() bool { return k.votes() && !k.SignIn }

// CreateKey makes a key, and registers its person if need be. Only its hash is kept.
func (d *Directory) CreateKey(ctx context.Context, caller Caller, in api.NewKey) (api.IssuedKey, error) {
	if err := cmp.Or(Admins.Check(caller, "create a key"), limits.CheckID("subject", in.Subject)); err != nil {
		return api.IssuedKey{}, err
	}
	if !Keyholders.Allows(Caller{Role: in.Role}) {
		return api.IssuedKey{}, refusal.Invalid.Errorf("role must be viewer, user, admin or agent, not %.40q", in.Role)
	}
	key, secret := d.newKey(in.Role, in.Subject)
	if !in.ExpiresAt.IsZero() {
		if key.ExpiresAt = task.At(in.ExpiresAt); key.ExpiresAt <= key.CreatedAt {
			return api.IssuedKey{}, refusal.Invalid.Errorf("expires_at has passed; give a later time, or leave it out")
		}
	}

	plan := d.planPersonKey
	if key.Role == api.AgentRole {
		plan = d.planAgentKey
	}
	entry := d.Request(caller).Did(audit.KeyCreated, key.details())
	err := d.update(ctx, func() (Update, error) {
		update, err := plan(ctx, key)
		update.Audit = entry
		return update, err
	})
	if err != nil {
		return api.IssuedKey{}, err
	}
	return api.IssuedKey{Key: key.view(), Secret: secret}, nil
}

func (d *Directory) newKey(role api.Role, subject string) (key *Key, secret string) {
	key = &Key{ID: environment.NewID(d.Environment), Role: role, Subject: subject, CreatedAt: d.now()}
	secret, key.Hash = NewKey(key.ID)
	return key, secret
}

func (d *Directory) planAgentKey(ctx context.Context, key *Key) (Update, error) {
	agent, err := d.agent(ctx, key.Subject)
	switch {
	case err != nil:
		return Update{}, err
	case !agent.Exists():
		return Update{}, refusal.Invalid.Errorf("there is no agent %q; register it first, with quorate agent add", key.Subject)
	case slices.Contains(agent.KeyIDs, key.ID):
		return Update{}, nil
	case len(agent.KeyIDs) >= limits.MaxKeysPerAgent:
		return Update{}, refusal.Invalid.Errorf("agent %q has reached the limit of %d keys; revoke one first", agent.ID, limits.MaxKeysPerAgent)
	}
	agent.Version, agent.KeyIDs = agent.Version+1, append(agent.KeyIDs, key.ID)
	return Update{Agent: agent, PutKeys: []*Key{key}}, nil
}

func (d *Directory) planPersonKey(ctx context.Context, key *Key) (Update, error) {
	update, err := d.planPerson(ctx, key.Subject, func(person *Person) error {
		if person.Disabled {
			return refusal.Conflict.Errorf("%q is disabled, so a key of theirs would be refused; enable them first", person.ID)
		}
		person.HasVotingKey, person.NewestKeyID = person.HasVotingKey || key.votes(), key.ID
		return nil
	})
	update.PutKeys = []*Key{key}
	return update, err
}

// Keys lists the keys, revoked ones too, without their secrets.
func (d *Directory) Keys(ctx context.Context, caller Caller, page api.Page) (api.KeyList, error) {
	if err := Admins.Check(caller, "list keys"); err != nil {
		return api.KeyList{}, err
	}
	keys, more, err := paging.Fill("keys", page, func(after string, n int) ([]paging.Row[api.Key], bool, error) {
		found, more, err := d.Store.ListKeys(ctx, after, n)
		if err != nil {
			return nil, false, err
		}
		uses, err := d.lastUses(ctx, found)
		return paging.RowsOf(found, func(key *Key) (string, *api.Key) {
			view := key.view()
			view.LastUsedAt = timeOrZero(uses[key.ID])
			return key.ID, &view
		}), more, err
	})
	return api.KeyList{Keys: keys, More: more}, err
}

// keysOf returns a person's keys, as of their record or later. The list of keys can be half a commit behind that,
// so it only says where to look: a key that it showed wrongly could be left working, or be brought back.
func (d *Directory) keysOf(ctx context.Context, person *Person) (keys []*Key, err error) {
	listed, err := d.keysWhere(ctx, func(key *Key) bool {
		return key.Role != api.AgentRole && key.Subject == person.ID && key.ID != person.NewestKeyID
	})
	if err != nil {
		return nil, err
	}
	if person.NewestKeyID != "" {
		listed = append(listed, &Key{ID: person.NewestKeyID})
	}
	for _, each := range listed {
		key, err := d.Store.Key(ctx, each.ID)
		if err != nil {
			return nil, err
		}
		if key != nil {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func (d *Directory) keysWhere(ctx context.Context, wanted func(*Key) bool) (keys []*Key, err error) {
	for after, more := "", true; more && err == nil; {
		var page []*Key
		page, more, err = d.Store.ListKeys(ctx, after, 0)
		for _, key := range page {
			if after = key.ID; key.RevokedAt == 0 && wanted(key) {
				keys = append(keys, key)
			}
		}
	}
	return keys, err
}
