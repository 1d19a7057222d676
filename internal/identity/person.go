package identity

import (
	"cmp"
	"context"
	"maps"
	"net/mail"
	"slices"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/audit"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/task"
)

const (
	// keysPerCommit keeps a commit within the table's limit of writes.
	keysPerCommit = 40
	maxLogins     = 50
)

// Person is the record of a person. It is stored under the folded id, so no two ids differ by case or Unicode form alone.
type Person struct {
	Version  int64             `cbor:"-"`
	ID       string            `cbor:"1,keyasint"`
	Name     string            `cbor:"2,keyasint,omitempty"`
	Email    string            `cbor:"3,keyasint,omitempty"`
	Logins   map[string]string `cbor:"4,keyasint,omitempty"`
	Disabled bool              `cbor:"5,keyasint,omitempty"`
	// DisabledAt stays when they are enabled again, so that the approvals which they lost stay lost.
	DisabledAt   task.Instant `cbor:"6,keyasint,omitempty"`
	HasVotingKey bool         `cbor:"7,keyasint,omitempty"`
	// NewestKeyID is the one key of theirs that the list of keys may not show yet.
	NewestKeyID string  `cbor:"8,keyasint,omitempty"`
	Account     Account `cbor:"9,keyasint,omitzero"`
}

// standingAs returns what the rules need to know of an id, given the record of its folded form, which may be nil.
func (p *Person) standingAs(id string) task.Standing {
	switch {
	case p == nil:
		return task.Standing{Presence: task.Unknown}
	case p.ID != id:
		return task.Standing{Presence: task.Unknown, SpeltAs: p.ID}
	}
	return task.Standing{Presence: p.presence(), Registered: true, Logins: p.Logins, Since: p.DisabledAt}
}

func (p *Person) presence() task.Presence {
	switch {
	case p.Disabled:
		return task.Disabled
	case !p.HasVotingKey && !p.Account.votes():
		return task.Unknown
	default:
		return task.Present
	}
}

func (p *Person) votesOnly() api.VotesOnly {
	if p.presence() != task.Unknown {
		return ""
	}
	for name := range p.Logins {
		if name != signInLogin {
			return api.OnForge
		}
	}
	if p.Logins[signInLogin] != "" && p.Account.Subject == "" {
		return api.AfterSignIn
	}
	return ""
}

func (p *Person) view() api.Person {
	person := api.Person{
		ID: p.ID, Name: p.Name, Email: p.Email, Logins: map[string]string{}, Disabled: p.Disabled,
		CanVote: p.presence() == task.Present, VotesOnly: p.votesOnly(), SignsInAs: p.Account.login(),
	}
	maps.Copy(person.Logins, p.Logins)
	return person
}

// PutPerson registers or changes a person.
func (d *Directory) PutPerson(ctx context.Context, caller Caller, id string, in api.PersonEdit) (api.Person, error) {
	if err := cmp.Or(Admins.Check(caller, "change a person"), limits.CheckID("id", id), checkPerson(in)); err != nil {
		return api.Person{}, err
	}
	if in.Disabled != nil && *in.Disabled && id == caller.Subject {
		return api.Person{}, refusal.Conflict.Errorf("disabling yourself could leave nobody to enable you; ask another admin")
	}
	var person *Person
	change := d.changePerson
	if in.Disabled == nil && in.Logins[signInLogin] == "" {
		change = d.changeDetails
	}
	if err := change(ctx, new(d.Request(caller)), id, func(p *Person) { person = p; d.edit(p, in) }); err != nil {
		return api.Person{}, err
	}
	return person.view(), nil
}

// changeDetails is changePerson for an edit that bears on no key. It spares the search of every key for theirs.
func (d *Directory) changeDetails(ctx context.Context, askedBy *audit.Request, id string, edit func(*Person)) error {
	return d.update(ctx, func() (Update, error) {
		update, err := d.planPerson(ctx, id, func(p *Person) error { edit(p); return nil })
		if err == nil {
			update.Audit = personChanged(askedBy, update.Person)
		}
		return update, err
	})
}

func personChanged(askedBy *audit.Request, p *Person) *audit.Entry {
	return askedBy.Did(audit.PersonChanged, api.AuditDetails{ID: p.ID, Name: p.Name, Email: p.Email, Logins: p.Logins, Disabled: &p.Disabled})
}

// changePerson edits a person, and brings their keys into line. The edit may be made several times.
func (d *Directory) changePerson(ctx context.Context, askedBy *audit.Request, id string, edit func(*Person)) error {
	for keysLeft := true; keysLeft; {
		err := d.update(ctx, func() (Update, error) {
			var keys []*Key
			update, err := d.planPerson(ctx, id, func(p *Person) (err error) {
				edit(p)
				keys, err = d.keysOf(ctx, p)
				p.HasVotingKey = slices.ContainsFunc(keys, (*Key).givesVote)
				return err
			})
			if err != nil {
				return Update{}, err
			}
			person := update.Person
			if askedBy != nil {
				update.Audit = personChanged(askedBy, person)
			}
			ended := func(key *Key) bool { return key.SignIn && (person.Disabled || key.Role != person.Account.Role) }
			keys = slices.DeleteFunc(keys, func(key *Key) bool { return key.Disabled == person.Disabled && !ended(key) })
			keysLeft = len(keys) > keysPerCommit
			for _, key := range keys[:min(len(keys), keysPerCommit)] {
				if ended(key) {
					update.RemoveKeys = append(update.RemoveKeys, key.ID)
				} else {
					key.Disabled, update.PutKeys = person.Disabled, append(update.PutKeys, key)
				}
			}
			return update, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Directory) edit(p *Person, in api.PersonEdit) {
	p.Name, p.Email = *cmp.Or(in.Name, &p.Name), *cmp.Or(in.Email, &p.Email)
	// A new login for sign_in hands the person to another account.
	if login := in.Logins[signInLogin]; login != "" && login != p.Logins[signInLogin] {
		p.Account = Account{}
	}
	if in.Logins != nil {
		p.Logins = in.Logins
	}
	if in.Disabled != nil && *in.Disabled != p.Disabled {
		if p.Disabled = *in.Disabled; p.Disabled {
			p.DisabledAt = d.now()
		}
	}
}

// planPerson returns the next version of a person, who may be new, and a recheck of their tasks if the change bears on those.
func (d *Directory) planPerson(ctx context.Context, id string, edit func(*Person) error) (Update, error) {
	records, err := d.Store.Records(ctx, nil, []string{id}, false)
	if err != nil {
		return Update{}, err
	}
	person := cmp.Or(records.People[limits.Fold(id)], &Person{ID: id})
	if person.ID != id {
		return Update{}, refusal.Conflict.Errorf("%q differs from the person %q only by letter case or Unicode form; use that id, or choose a distinct one", id, person.ID)
	}
	presence, groups := person.presence(), person.Account.Groups
	if err := edit(person); err != nil {
		return Update{}, err
	}
	person.Version++
	update := Update{Person: person}
	if person.presence() != presence || !slices.Equal(person.Account.Groups, groups) {
		update.Recheck = d.recheckOf(policy.Person(id), person.Version > 1)
	}
	return update, nil
}

func checkPerson(in api.PersonEdit) error {
	if in.Name != nil && *in.Name != "" {
		if err := limits.CheckTitle("name", *in.Name); err != nil {
			return err
		}
	}
	if in.Email != nil && *in.Email != "" {
		if address, err := mail.ParseAddress(*in.Email); err != nil || address.Address != *in.Email || len(*in.Email) > limits.MaxLinkBytes {
			return refusal.Invalid.Errorf("email %.200q is not one plain address, such as mira@example.com", *in.Email)
		}
	}
	return checkLogins(in.Logins)
}

func checkLogins(logins map[string]string) error {
	if len(logins) > maxLogins {
		return refusal.Invalid.Errorf("logins is past the limit of %d; remove some", maxLogins)
	}
	for _, name := range slices.Sorted(maps.Keys(logins)) {
		if err := cmp.Or(limits.CheckID("a name in logins", name), limits.CheckTitle("the login for "+name, logins[name])); err != nil {
			return err
		}
	}
	return nil
}

// People lists the registered people.
func (d *Directory) People(ctx context.Context, caller Caller, page api.Page) (api.PersonList, error) {
	if err := Readers.Check(caller, "list people"); err != nil {
		return api.PersonList{}, err
	}
	people, more, err := paging.Fill("people", page, func(after string, n int) ([]paging.Row[api.Person], bool, error) {
		found, more, err := d.Store.ListPeople(ctx, after, n)
		return paging.RowsOf(found, func(person *Person) (string, *api.Person) { return person.ID, new(person.view()) }), more, err
	})
	return api.PersonList{People: people, More: more}, err
}

func findPerson(people []*Person, wanted func(*Person) bool) *Person {
	if at := slices.IndexFunc(people, wanted); at >= 0 {
		return people[at]
	}
	return nil
}

func (d *Directory) allPeople(ctx context.Context) (people []*Person, err error) {
	for after, more := "", true; more && err == nil; {
		var page []*Person
		if page, more, err = d.Store.ListPeople(ctx, after, 0); len(page) > 0 {
			people, after = append(people, page...), page[len(page)-1].ID
		}
	}
	return people, err
}
