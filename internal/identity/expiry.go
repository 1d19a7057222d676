package identity

import (
	"context"
	"errors"
	"slices"
)

// Expire removes the keys that have expired, and takes people out of the groups that no sign-in has confirmed for too long.
// No key waits for this to stop working.
func (d *Directory) Expire(ctx context.Context) error {
	return errors.Join(d.expireKeys(ctx), d.expireMemberships(ctx))
}

func (d *Directory) expireKeys(ctx context.Context) error {
	// The uses are read first, so that one whose key is missing afterwards is not that of a new key.
	used, err := d.Store.UsedKeys(ctx)
	if err != nil {
		return err
	}
	keys, err := d.keysWhere(ctx, func(*Key) bool { return true })
	if err != nil {
		return err
	}
	var errs []error
	live := make(map[string]bool, len(keys))
	for _, key := range keys {
		if live[key.ID] = !key.expired(d.now()); !live[key.ID] {
			errs = append(errs, d.removeKey(ctx, key.ID, nil, nil))
		}
	}
	for _, id := range slices.DeleteFunc(used, func(id string) bool { return live[id] }) {
		errs = append(errs, d.Store.ForgetKeyUse(ctx, id))
	}
	return errors.Join(errs...)
}

func (d *Directory) expireMemberships(ctx context.Context) error {
	lapsed := func(p *Person) bool {
		return len(p.Account.Groups) > 0 && d.now().Sub(p.Account.SignedInAt) >= MembershipLifetime
	}
	people, err := d.allPeople(ctx)
	for _, person := range people {
		if lapsed(person) {
			err = errors.Join(err, d.changePerson(ctx, nil, person.ID, func(p *Person) {
				if lapsed(p) {
					p.Account.Groups = nil
				}
			}))
		}
	}
	return err
}
