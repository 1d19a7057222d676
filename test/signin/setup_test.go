// Package signin_test signs people in at a mock provider, and follows their keys and groups through time.
package signin_test

import (
	"testing"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/cli/client"
	"quorate/internal/settings"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
	"quorate/test/testenv/oidctest"
)

func settingsFor(provider *oidctest.Provider) []byte {
	return []byte(`sign_in:
  issuer: ` + provider.URL + `
  client_id: ` + oidctest.ClientID + `
  client_secret: ` + oidctest.ClientSecret + `
  roles: {admin: [platform], user: [engineering], viewer: ["@kiosk.example"]}
  groups: {backend: "acme:backend"}
`)
}

// company is a service and its provider.
type company struct {
	*harness.Local
	t        *testing.T
	provider *oidctest.Provider
}

func newCompany(t *testing.T) company {
	t.Parallel()
	provider := oidctest.Start(t)
	file := harness.Must(settings.Parse(settingsFor(provider), settings.NoEnvironment))(t)
	return company{harness.NewLocal(t, testenv.SQLite(t), func(config *localstack.Config) { config.Settings = file }), t, provider}
}

func engineer(subject, login string, groups ...string) oidctest.Account {
	return oidctest.User(subject, login, append(groups, "engineering")...)
}

func (c company) signIn(account oidctest.Account) api.IssuedKey {
	c.t.Helper()
	return harness.Must(c.provider.SignIn(c.t, c.API, account))(c.t)
}

func (c company) refuses(code refusal.Code, account oidctest.Account) (message string) {
	c.t.Helper()
	_, err := c.provider.SignIn(c.t, c.API, account)
	return harness.Refused(c.t, code, err)
}

func (c company) works(key string) bool {
	c.t.Helper()
	_, err := c.API.As(key).Me(c.t.Context())
	if err != nil {
		harness.Refused(c.t, refusal.Unauthenticated, err)
	}
	return err == nil
}

func (c company) setLogin(id, login string) {
	c.t.Helper()
	harness.Must(c.API.PutPerson(c.t.Context(), id, api.PersonEdit{Logins: map[string]string{"sign_in": login}}))(c.t)
}

func (c company) person(id string) api.Person {
	c.t.Helper()
	for _, person := range harness.Must(client.All(c.t.Context(), c.API.People))(c.t) {
		if person.ID == id {
			return person
		}
	}
	return api.Person{}
}

func (c company) keys() []api.Key {
	c.t.Helper()
	return harness.Must(client.All(c.t.Context(), c.API.Keys))(c.t)
}

func (c company) backend() api.Group {
	c.t.Helper()
	return harness.Must(c.API.Group(c.t.Context(), "backend"))(c.t)
}

func (c company) expire() {
	c.t.Helper()
	harness.Must(true, c.Server.Stack.Directory.Expire(c.t.Context()))(c.t)
	c.Deliver()
}

func (c company) findings(taskID string) []string {
	c.t.Helper()
	return harness.Map(c.Snapshot(taskID).Findings, func(f api.Finding) string { return string(f.Code) })
}
