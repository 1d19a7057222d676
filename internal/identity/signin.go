package identity

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"quorate/internal/api"
	"quorate/internal/audit"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/task"
)

const (
	// SignInLifetime is how long the key of a sign-in works.
	SignInLifetime = 12 * time.Hour
	// MembershipLifetime is how long a provider's word on someone's groups holds.
	MembershipLifetime = 30 * 24 * time.Hour

	// signInLogin is the name, among a person's logins, under which an admin says who may sign in as them.
	signInLogin = "sign_in"
	// subjectPrefix starts a login that is a subject, and so cannot be met by choosing a name.
	subjectPrefix = "subject:"
)

// Provider is where people prove who they are. The root is that of the service, with no slash at the end.
type Provider interface {
	Start(ctx context.Context, root string, in api.SignInRequest) (api.SignInStart, error)
	// WayBack returns where to send a browser that the provider has sent back with a query.
	WayBack(root, query string) string
	Finish(ctx context.Context, root string, proof api.SignInProof) (Visitor, error)
}

// Visitor is someone for whom a provider has just vouched.
type Visitor struct {
	Issuer, Subject string
	// Login is their user name at the provider, which they may have chosen. Email is empty unless it is verified.
	Login, Name, Email string
	// Role is empty if the settings give them none. Groups are Quorate's, in order.
	Role   api.Role
	Groups []string
}

// Account ties a person to a subject at a provider, and holds what that provider last said of them.
type Account struct {
	Issuer     string       `cbor:"1,keyasint"`
	Subject    string       `cbor:"2,keyasint"`
	SignedInAt task.Instant `cbor:"3,keyasint,omitempty"`
	Role       api.Role     `cbor:"4,keyasint,omitempty"`
	Groups     []string     `cbor:"5,keyasint,omitempty"`
}

func (a Account) votes() bool { return Voters.Allows(Caller{Role: a.Role}) }

func (a Account) login() string {
	if a.Subject == "" {
		return ""
	}
	return subjectPrefix + a.Subject
}

func (v Visitor) has(a Account) bool { return a.Issuer == v.Issuer && a.Subject == v.Subject }

func (v Visitor) subjectLogin() string { return subjectPrefix + v.Subject }

// SignIn gives a visitor a key that expires, and brings their person and groups into line with what the provider said.
func (d *Directory) SignIn(ctx context.Context, visitor Visitor) (api.IssuedKey, error) {
	people, err := d.everyone(ctx)
	if err != nil {
		return api.IssuedKey{}, err
	}
	known := findPerson(people, func(p *Person) bool { return visitor.has(p.Account) })
	if visitor.Role == "" {
		return api.IssuedKey{}, cmp.Or(d.dropStanding(ctx, known), refusal.Forbidden.Errorf(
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

// personFor returns the id of the visitor's person, who may be new. An admin's word on a subject comes first, so that an account can be moved.
func (d *Directory) personFor(ctx context.Context, visitor Visitor, known *Person, people []*Person) (string, error) {
	invited := slices.DeleteFunc(slices.Clone(people), func(p *Person) bool {
		return !p.invites(visitor) || known != nil && p.Logins[signInLogin] != visitor.subjectLogin()
	})
	switch {
	case known != nil && (len(invited) == 0 || known.Disabled || known.Logins[signInLogin] == visitor.subjectLogin()):
		return known.ID, nil
	case len(invited) == 1:
		return invited[0].ID, nil
	case len(invited) > 1:
		return "", refusal.Conflict.Errorf("the people %q and %q both have your login for sign_in; ask an admin to remove one", invited[0].ID, invited[1].ID)
	}

	id := cmp.Or(visitor.Login, visitor.Subject)
	if limits.CheckID("id", id) != nil {
		return "", visitor.errNeedsPerson("your name at the provider cannot be used as an id here")
	}
	if limits.Fold(id) == Operator().Subject || findPerson(people, func(p *Person) bool { return limits.Fold(p.ID) == limits.Fold(id) }) != nil {
		return "", visitor.errNameTaken()
	}
	// A group, a seat or a workflow can name someone who has no record yet. Their place must not go to whoever picks that name.
	groups, err := d.GroupsOf(ctx, id)
	if err != nil {
		return "", err
	}
	if named, err := d.Named(ctx, id); err != nil || named || len(groups) > 0 {
		return "", cmp.Or(err, visitor.errNameTaken())
	}
	return id, nil
}

// invites reports whether an admin has said that the visitor is this person, and nobody has signed in as them since.
func (p *Person) invites(visitor Visitor) bool {
	login := p.Logins[signInLogin]
	switch {
	case login == "" || p.Account.Subject != "":
		return false
	case strings.HasPrefix(login, subjectPrefix):
		return login == visitor.subjectLogin()
	default:
		return login == visitor.Login
	}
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

func (v Visitor) errNameTaken() error {
	return v.errNeedsPerson("your name is in use here already, and a name alone does not prove who you are")
}

func (v Visitor) errNeedsPerson(why string) error {
	return refusal.Conflict.Errorf("%s; ask an admin to give your person the login %.300q for sign_in, with quorate person set", why, v.subjectLogin())
}

// dropStanding takes the vote, the groups and the sign-ins from a person, who may be nil, whom the provider no longer backs.
func (d *Directory) dropStanding(ctx context.Context, person *Person) error {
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

func findPerson(people []*Person, wanted func(*Person) bool) *Person {
	if at := slices.IndexFunc(people, wanted); at >= 0 {
		return people[at]
	}
	return nil
}

func (d *Directory) everyone(ctx context.Context) (people []*Person, err error) {
	for after, more := "", true; more && err == nil; {
		var page []*Person
		if page, more, err = d.Store.ListPeople(ctx, after, 0); len(page) > 0 {
			people, after = append(people, page...), page[len(page)-1].ID
		}
	}
	return people, err
}
