package identity

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/task"
)

// Visitor is someone who has just signed in at a provider.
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

// personFor returns the id of the visitor's person, who may be new. A person whom an admin gave this subject as a login comes first, so that an account can be moved.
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

func (v Visitor) errNameTaken() error {
	return v.errNeedsPerson("your name is in use here already, and a name alone does not prove who you are")
}

func (v Visitor) errNeedsPerson(why string) error {
	return refusal.Conflict.Errorf("%s; ask an admin to give your person the login %.300q for sign_in, with quorate person set", why, v.subjectLogin())
}
