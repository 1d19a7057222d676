package signin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/test/harness"
	"quorate/test/testenv/oidctest"
)

func withAddress(subject, address string, verified any) oidctest.Account {
	return oidctest.Account{Claims: oidctest.Claims{"sub": subject}, Info: oidctest.Claims{"email": address, "email_verified": verified}}
}

func TestOnlyThoseWhomTheSettingsMapGetIn(t *testing.T) {
	c := newCompany(t)
	commits := c.Table.CommitCount()
	for _, stranger := range []oidctest.Account{
		oidctest.User("1", "a"), oidctest.User("1", "a", "acme:backend", "Platform"), oidctest.User("1", "a", "@kiosk.example"),
		withAddress("1", "a@kiosk.example", false), withAddress("1", "a@kiosk.example", "false"), {Claims: oidctest.Claims{"sub": "1", "email": "a@kiosk.example"}},
		withAddress("1", "a@not-kiosk.example", true), withAddress("1", "a@kiosk.example.org", true), withAddress("1", "a@\u212Aiosk.example", true),
	} {
		assert.Contains(t, c.refuses(refusal.Forbidden, stranger), "no role")
	}
	assert.Equal(t, commits, c.Table.CommitCount())

	assert.Equal(t, api.AdminRole, c.signIn(engineer("2", "b", "platform")).Role)
	assert.Equal(t, api.UserRole, c.signIn(oidctest.Account{Claims: oidctest.Claims{"sub": "3", "cognito:groups": "engineering"}}).Role)
	assert.Equal(t, api.ViewerRole, c.signIn(withAddress("4", "d@Kiosk.example", "true")).Role)
	assert.Equal(t, api.Person{ID: "d@Kiosk.example", Email: "d@Kiosk.example", Logins: map[string]string{}, SignsInAs: "subject:4"}, c.person("d@Kiosk.example"))
}

func TestANameOrAnAddressTakesOverNobody(t *testing.T) {
	c := newCompany(t)
	c.signIn(engineer("1", "mira"))
	assert.Equal(t, "mira", c.signIn(engineer("1", "renamed")).Subject)
	c.Group("leads", "lee")
	c.Create(harness.At("review"), harness.Reviewers("@seated"))
	harness.Must(c.API.Cancel(t.Context(), c.Create(harness.At("review"), harness.Reviewers("@resting")).ID, "Not yet."))(t)
	c.Push("{id: w, steps: [{id: work}, {id: review, gate: {require: [{people: [cfo]}]}}, {id: done}]}")
	c.Push("{id: w, steps: [{id: work}, {id: review, gate: {require: [{people: [cto]}]}}, {id: done}]}")
	c.setLogin("kim", "subject:9")
	c.Deliver()
	for _, name := range []string{"mira", "MIRA", "admin", "operator", "lee", "seated", "resting", "cfo", "cto", "kim", "a/b"} {
		assert.Contains(t, c.refuses(refusal.Conflict, engineer("2", name)), `"subject:2"`, name)
	}
	assert.NotEqual(t, "kim", c.signIn(engineer("3", "subject:9")).Subject)

	harness.Must(c.API.PutPerson(t.Context(), "admin", api.PersonEdit{Email: new("boss@kiosk.example")}))(t)
	lookalike := withAddress("4", "boss@kiosk.example", true)
	assert.Empty(t, c.person(c.signIn(lookalike).Subject).Email)
}

func TestAnAdminSaysWhoSignsInAsAnExistingPerson(t *testing.T) {
	c := newCompany(t)
	c.setLogin("cto", "mira")
	first := c.signIn(engineer("1", "mira"))
	assert.Equal(t, "cto", first.Subject)
	assert.Equal(t, "mira", c.signIn(engineer("2", "mira")).Subject, "the name was good for one account")

	c.setLogin("cto", "subject:2")
	assert.False(t, c.works(first.Secret))
	assert.Equal(t, "cto", c.signIn(engineer("2", "mira")).Subject)
	assert.False(t, c.person("mira").CanVote)
	assert.Equal(t, "former", c.signIn(engineer("1", "former")).Subject)
}

func TestASignInEnds(t *testing.T) {
	c := newCompany(t)
	mira := engineer("1", "mira")
	left, stays := c.signIn(mira), c.signIn(mira)
	require.NoError(t, c.API.As(left.Secret).SignOut(t.Context()))
	assert.False(t, c.works(left.Secret))
	require.NoError(t, c.API.RevokeKey(t.Context(), c.signIn(mira).ID))
	c.Clock.Advance(identity.SignInLifetime - time.Minute)
	assert.True(t, c.works(stays.Secret))
	c.Clock.Advance(time.Minute)
	assert.False(t, c.works(stays.Secret))
	c.expire()
	assert.Len(t, c.keys(), 1, "only the admin's key is left")

	disabled := c.signIn(mira)
	c.SetDisabled("mira", true)
	assert.Contains(t, c.refuses(refusal.Forbidden, mira), "disabled")
	c.SetDisabled("mira", false)
	assert.False(t, c.works(disabled.Secret))

	demoted := c.signIn(engineer("1", "mira", "platform"))
	dismissed := c.signIn(engineer("1", "mira", "acme:backend"))
	assert.False(t, c.works(demoted.Secret))
	assert.True(t, c.works(dismissed.Secret))
	c.refuses(refusal.Forbidden, oidctest.User("1", "mira"))
	assert.False(t, c.works(dismissed.Secret))
	assert.False(t, c.person("mira").CanVote)
	assert.Empty(t, c.backend().Members)
}

func TestAPersonIsAwaitedBetweenSignIns(t *testing.T) {
	c := newCompany(t)
	c.setLogin("mira", "mira")
	task := c.Create(harness.At("review"), harness.Reviewers("@mira")).ID
	c.Deliver()
	require.Contains(t, c.findings(task), "unknown_participant")

	c.signIn(engineer("1", "mira"))
	c.Clock.Advance(2 * identity.MembershipLifetime)
	c.expire()
	harness.Must(c.API.PutPerson(t.Context(), "mira", api.PersonEdit{Name: new("Mira"), Logins: map[string]string{"git": "m"}}))(t)
	assert.NotContains(t, c.findings(task), "unknown_participant")
	c.As(c.signIn(engineer("1", "mira")).Secret).Approve(task)
	assert.Equal(t, "approval", c.Task(task).StepID)
}

func TestTheProviderFillsMappedGroupsAndLeavesAnAdminsMembersAlone(t *testing.T) {
	c := newCompany(t)
	c.Push("{id: w, steps: [{id: work}, {id: review, gate: {require: [{groups: [backend], count: 1}]}}, {id: done}]}")
	task := c.Create(harness.On("w"), harness.At("review")).ID
	c.signIn(engineer("1", "kim"))
	mira := c.signIn(engineer("2", "mira", "acme:backend", "leads"))
	assert.Equal(t, []api.Group{{ID: "backend", Members: []string{"mira"}, FromSignIn: []string{"mira"}}}, harness.Must(c.API.Groups(t.Context(), api.Page{}))(t).Groups)
	c.As(mira.Secret).Approve(task)
	assert.Equal(t, "done", c.Task(task).StepID)

	c.Group("backend", "mira", "kim")
	c.signIn(engineer("1", "kim", "acme:backend"))
	c.signIn(engineer("3", "lee", "acme:backend"))
	assert.Equal(t, []string{"mira", "lee"}, c.backend().FromSignIn)
	c.signIn(engineer("3", "lee"))
	assert.Equal(t, []string{"mira", "kim"}, c.backend().Members)

	c.Clock.Advance(identity.MembershipLifetime - time.Hour)
	c.signIn(engineer("3", "lee", "acme:backend"))
	c.expire()
	assert.Equal(t, []string{"mira", "kim", "lee"}, c.backend().Members)
	c.Clock.Advance(time.Hour)
	c.expire()
	assert.Equal(t, api.Group{ID: "backend", Members: []string{"kim", "lee"}, FromSignIn: []string{"lee"}}, c.backend())
}
