package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
)

func TestPeopleAreRegisteredChangedAndDisabled(t *testing.T) {
	p := newProject(t)
	added := p.run("person add mira --name Mira --email mira@example.com --login github=mok --login gitea=mira")
	assert.Equal(t, "Added person mira.\n", added.Stdout)
	assert.Contains(t, added.Stderr, "can review pull requests on the forge")
	mira := p.person("mira", api.UserRole)
	assert.Equal(t,
		api.Person{ID: "mira", Name: "Mira", Logins: map[string]string{"github": "mok", "sign_in": "m=1"}, CanVote: true},
		decode[api.PersonReply](t, p.ok("person set mira --email= --login gitea= --login sign_in=m=1 --json")).Person)
	assert.Contains(t, p.ok("person set mira --name Mira"), "Nothing changed")
	assertFails(t, p.run("person set mira --login gitlab="), 1, `no login at "gitlab"`)
	assertFails(t, p.run("person add Mira"), 1, "only by letter case")
	assertFails(t, mira.Run(t, "person", "set", "mira", "--name", "Root"), 1, "a user key may not")

	assertFails(t, p.run("person disable mria"), 1, `there is no person "mria"`)
	assert.Equal(t, "mira is disabled now.\n", p.ok("person disable mira"))
	assertFails(t, mira.Run(t, "task", "list"), 1, "refused the credential")
	assert.Regexp(t, `^ID.*\nadmin +yes.*\nmira +disabled +- +github=mok, sign_in=m=1 +Mira\n$`, p.ok("person list"))
	assert.Contains(t, p.run("person add lee").Stderr, "cannot vote without a key")
	p.ok("person add fay --login github=fay")
	p.ok("person add sam --login sign_in=sam")
	assert.Regexp(t, `\nfay +on a forge .*\nlee +no key .*\n.*\nsam +after sign-in `, p.ok("person list"))
	p.ok("person enable mira")
	mira.OK(t, "task", "list")
}

func TestGroupsAreSetChangedAndDeleted(t *testing.T) {
	p := newProject(t)
	p.person("ada", api.UserRole)
	assertFails(t, p.run("group remove backend ada"), 1, `there is no group "backend"`)
	assert.Contains(t, p.run("group add backend zed").Stderr, "so it has been created")
	assert.Contains(t, p.run("group set backend ada bob").Stderr, "cannot vote until they have a user key: bob")
	assert.Contains(t, p.run("group add backend ada cy").Stderr, "ada was a member already")
	assertFails(t, p.run("group add backend Ada"), 1, "differ only by letter case")
	assertFails(t, p.run("group remove backend bob dan"), 1, `no member "dan", so nobody was removed`)
	assert.Regexp(t, `backend +3 +ada, bob, cy\n`, p.ok("group list"))
	p.ok("group remove backend bob")
	assert.Equal(t, "ada\ncy\n", p.ok("group show backend"))
	assert.Equal(t, "Group backend has no members.\n", p.ok("group remove backend ada cy"))

	p.ok("group delete backend")
	assertFails(t, p.run("group delete backend"), 1, "there is no group")
	assert.JSONEq(t, `{"groups": []}`, p.ok("group list --json"))
}
