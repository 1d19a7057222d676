package stories

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
)

// The same name, with its accent as part of the letter and apart from it.
const composedName, decomposedName = "zo\u00e9", "zoe\u0301"

func TestPeopleAreRegisteredChangedAndListed(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		put := func(id string, in api.PersonEdit) api.Person {
			return harness.Must(w.API.PutPerson(t.Context(), id, in))(t)
		}
		logins := map[string]string{"git": "mira-k"}
		assert.False(t, put("Mira", api.PersonEdit{Name: new("Mira K"), Logins: logins}).CanVote)
		key := w.Person("Mira")
		w.Key(api.ViewerRole, "ben")

		mira := put("Mira", api.PersonEdit{Email: new("mira@example.com")})
		assert.Equal(t, api.Person{ID: "Mira", Name: "Mira K", Email: "mira@example.com", Logins: logins, CanVote: true}, mira)
		listed := pagedBy(t, 1, func(p api.Page) (api.PersonList, error) { return w.API.People(t.Context(), p) }, api.PersonList.Items)
		assert.Equal(t, []api.Person{{ID: "admin", Logins: map[string]string{}, CanVote: true}, {ID: "ben", Logins: map[string]string{}}, mira}, listed)

		w.Revoke(key)
		assert.False(t, put("Mira", api.PersonEdit{}).CanVote)
	})
}

func TestGroupsAreStoredReplacedListedAndDeleted(t *testing.T) {
	t.Parallel()
	harness.Each(t, func(t *testing.T, w *harness.World) {
		listed := func() []api.Group {
			return pagedBy(t, 1, func(p api.Page) (api.GroupList, error) { return w.API.Groups(t.Context(), p) }, api.GroupList.Items)
		}
		w.Person("ann")
		stored := harness.Must(w.API.PutGroup(t.Context(), "leads", []string{"ann", "lee", "ann"}))(t)
		assert.Equal(t, []string{"1 of the members cannot vote until they have a user key: lee"}, stored.Warnings)
		w.Group("backend", "ann")
		w.Group("backend", "ben")
		backend := api.Group{ID: "backend", Members: []string{"ben"}}
		assert.Equal(t, []api.Group{backend, {ID: "leads", Members: []string{"ann", "lee"}}}, listed())

		require.NoError(t, w.API.DeleteGroup(t.Context(), "leads"))
		assert.Equal(t, []api.Group{backend}, listed())
		assert.Equal(t, backend, harness.Must(w.API.Group(t.Context(), "backend"))(t))
	})
}

func TestABadPersonOrGroupIsRefusedAndWritesNothing(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Person(composedName)
		w.Group("backend", composedName)
		w.Group(composedName)
		w.Person("gone")
		w.SetDisabled("gone", true)
		before := w.Table.CommitCount()

		for _, c := range []struct {
			method, route, body string
			status              int
			says                string
		}{
			{"PUT", "/people/ADMIN", `{}`, http.StatusConflict, `differs from the person "admin"`},
			{"PUT", "/people/" + url.PathEscape(decomposedName), `{}`, http.StatusConflict, "Unicode form"},
			{"POST", "/keys", `{"role": "user", "subject": "ZOÉ"}`, http.StatusConflict, "letter case"},
			{"POST", "/keys", `{"role": "user", "subject": "gone"}`, http.StatusConflict, "enable them first"},
			{"PUT", "/people/admin", `{"disabled": true}`, http.StatusConflict, "disabling yourself"},
			{"PUT", "/people/%20ann", `{}`, http.StatusBadRequest, "space"},
			{"PUT", "/people/ann", `{"email": "Ann <ann@example.com>"}`, http.StatusBadRequest, "one plain address"},
			{"PUT", "/people/ann", `{"logins": {"git": ""}}`, http.StatusBadRequest, "login for git"},
			{"PUT", "/people/ann", `{"disable": true}`, http.StatusBadRequest, "disable"},
			{"PUT", "/groups/Backend", `{"members": []}`, http.StatusConflict, `differs from the group "backend"`},
			{"PUT", "/groups/" + url.PathEscape(decomposedName), `{"members": []}`, http.StatusConflict, "Unicode form"},
			{"PUT", "/groups/backend", `{"members": ["` + decomposedName + `"]}`, http.StatusBadRequest, "did you mean"},
			{"PUT", "/groups/backend", `{"members": ["ann", "Ann"]}`, http.StatusBadRequest, "keep one"},
			{"PUT", "/groups/backend", `{"members": [""]}`, http.StatusBadRequest, "empty"},
			{"PUT", "/groups/backend", `{"members": "ann"}`, http.StatusBadRequest, "members"},
			{"PUT", "/groups/backend", `{"members": null}`, http.StatusBadRequest, "members"},
			{"PUT", "/groups/backend", `{}`, http.StatusBadRequest, "members"},
			{"GET", "/groups/Backend", ``, http.StatusNotFound, "list the groups"},
			{"DELETE", "/groups/leads", ``, http.StatusNotFound, "list the groups"},
		} {
			answer := w.Send(c.method, c.route, c.body)
			assert.Equal(t, c.status, answer.Status, "%v: %s", c, answer.Body)
			assert.Contains(t, answer.Refusal().Message, c.says, c)
		}
		assert.Equal(t, before, w.Table.CommitCount())
	})
}
