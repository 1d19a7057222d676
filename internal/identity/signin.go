package identity

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"quorate/internal/api"
	"quorate/internal/audit"
	"quorate/internal/base/refusal"
)

const (
	// SignInLifetime is how long the key of a sign-in works.
	SignInLifetime = 12 * time.Hour
	// MembershipLifetime is how long a membership that came from the provider lasts after a sign-in.
	MembershipLifetime = 30 * 24 * time.Hour

	// signInLogin is the name, among a person's logins, under which an admin says who may sign in as them.
	signInLogin = "sign_in"
	// subjectPrefix starts a login that names the provider's subject, which a user cannot choose as they can a name.
	subjectPrefix = "subject:"
)

// Provider is where people prove who they are. The root is that of the service, with no slash at the end.
type Provider interface {
	Start(ctx context.Context, root string, in api.SignInRequest) (api.SignInStart, error)
	// CallbackTarget returns where to send a browser that the provider has sent back with a query.
	CallbackTarget(root, query string) string
	Finish(ctx context.Context, root string, proof api.SignInProof) (Visitor, error)
}

// SignIn gives a visitor a key that expires, and brings their person and groups into line with what the provider said.
func (d *Directory) SignIn(ctx context.Context, visitor Visitor) (api.IssuedKey, error) {
	people, err := d.allPeople(ctx)
	if err != nil {
		return api.IssuedKey{}, err
	}
	known := findPerson(people, func(p *Person) bool { return visitor.has(p.Account) })
	if visitor.Role == "" {
		return api.IssuedKey{}, cmp.Or(d.endAccountAccess(ctx, known), refusal.Forbidden.Errorf(
			"your account has no role here; ask an admin to add one of your groups, or your verified address's domain, to sign_in.roles"))
	}
	id, err := d.personFor(ctx, visitor, known, people)
	if err != nil {
		return api.IssuedKey{}, err
	}
	if known != nil && known.ID != id {
		if err := d.changePerson(ctx, nil, known.ID, func(p *Person) { p.Account = Account{} }); err != nil {
			return api.IssuedKey{}, err
		}
	}
	if slices.ContainsFunc(people, func(p *Person) bool { return strings.EqualFold(p.Email, visitor.Email) }) {
		visitor.Email = ""
	}

	key, secret := d.newKey(visitor.Role, id)
	key.SignIn, key.ExpiresAt = true, key.CreatedAt.Add(SignInLifetime)
	entry := d.Request(Caller{Role: key.Role, Subject: id, KeyID: key.ID}).Did(audit.SignedIn, key.details())
	err = d.update(ctx, func() (Update, error) {
		update, err := d.planPerson(ctx, id, func(p *Person) error { return p.signIn(visitor, key) })
		update.PutKeys, update.Audit = []*Key{key}, entry
		return update, err
	})
	if err == nil && known != nil && known.Account.Role != visitor.Role {
		err = d.changePerson(ctx, nil, id, func(*Person) {}) // It ends the sign-ins of their former role.
	}
	if err == nil {
		err = d.UpdateGroupsOf(ctx, id)
	}
	if err != nil {
		return api.IssuedKey{}, err
	}
	return api.IssuedKey{Key: key.view(), Secret: secret}, nil
}

// signIn checks again whose the record is, since it may have changed since it was chosen.
func (p *Person) signIn(visitor Visitor, key *Key) error {
	switch {
	case p.Version > 0 && !visitor.has(p.Account) && !p.invites(visitor):
		return visitor.errNameTaken()
	case p.Disabled:
		return refusal.Forbidden.Errorf("%q has been disabled here; ask an admin", p.ID)
	}
	p.NewestKeyID = key.ID
	p.Account = Account{Issuer: visitor.Issuer, Subject: visitor.Subject, SignedInAt: key.CreatedAt, Role: key.Role, Groups: visitor.Groups}
	if p.Name == "" && checkPerson(api.PersonEdit{Name: &visitor.Name}) == nil {
		p.Name = visitor.Name
	}
	if p.Email == "" && checkPerson(api.PersonEdit{Email: &visitor.Email}) == nil {
		p.Email = visitor.Email
	}
	return nil
}

// endAccountAccess takes the vote, the groups and the sign-ins from a person, who may be nil, whose account now has no role.
func (d *Directory) endAccountAccess(ctx context.Context, person *Person) error {
	if person == nil {
		return nil
	}
	return d.changePerson(ctx, nil, person.ID, func(p *Person) { p.Account = Account{Issuer: p.Account.Issuer, Subject: p.Account.Subject} })
}

// SignOut ends the caller's sign-in, and with it every token and link that it got.
func (d *Directory) SignOut(ctx context.Context, caller Caller) error {
	if !caller.SignIn {
		return refusal.Forbidden.Errorf("%s is no sign-in, so it cannot sign out; an admin can revoke a key", caller.Kind())
	}
	return d.removeKey(ctx, caller.KeyID, nil, nil)
}
