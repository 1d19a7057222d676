package limits_test

import (
	"math/rand/v2"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/storage/store"
	"quorate/internal/task"
	"quorate/test/harness"
)

func TestATaskTakesItsLastOfEachThingAndRefusesOneMore(t *testing.T) {
	t.Parallel()
	watches := func(s *service, name string) harness.Response {
		return s.post("/tasks/t/seats", object{"role": "watcher", "user_id": name})
	}
	watcher := func(name, step string) policy.Seat {
		return policy.Seat{ID: name + step, Role: policy.Watcher, Holder: policy.Person(name), StepID: step, Provenance: policy.Manual}
	}
	for limit, c := range map[string]struct {
		// fill leaves room for one.
		fill func(*task.Head)
		add  func(s *service, name string) harness.Response
	}{
		"100 participants": {func(h *task.Head) {
			h.Rows = append(h.Rows, numbered(99-len(h.Rows), func(name string) policy.Seat { return watcher(name, "review") })...)
		}, watches},
		"1000 seats": {func(h *task.Head) {
			h.Rows = append(h.Rows, numbered(999-len(h.Rows), func(step string) policy.Seat { return watcher("often", step) })...)
		}, watches},
		"200 live sessions": {func(h *task.Head) {
			h.Sessions = append(h.Sessions, numbered(195-len(h.Sessions), func(name string) task.Session {
				return task.Session{ID: name, Holder: policy.Agent(name), State: task.SessionIdle}
			})...)
			h.Sessions = append(h.Sessions, task.Session{ID: "longest", Holder: policy.Agent(characters(128)), State: task.SessionIdle})
		}, func(s *service, name string) harness.Response {
			return s.post("/tasks/t/sessions", object{"agent_profile_id": name})
		}},
		"100 different runners": {func(h *task.Head) {
			h.Authors = append(numbered(95, policy.Agent), policy.Agent(characters(128))) // The longest id counts four times.
		}, func(s *service, name string) harness.Response {
			return s.post("/tasks/t/reassign", object{"agent_profile_id": name})
		}},
		"100 people as authors": {func(h *task.Head) {
			h.Authors = numbered(99, policy.Person)
		}, func(s *service, name string) harness.Response {
			return s.people[name].Send(http.MethodPost, "/tasks/t/submit", object{"title": name})
		}},
		"100 labels, counting those that were taken off": {func(h *task.Head) {
			h.LabelsEver = numbered(99, func(name string) string { return name })
		}, func(s *service, name string) harness.Response {
			return s.Send(http.MethodPatch, "/tasks/t", object{"labels": []string{name}})
		}},
		"200 deciders": {func(h *task.Head) {
			h.Ballots = numbered(199, func(name string) task.Ballot {
				return task.Ballot{Verdict: policy.Verdict{ID: name, Decider: policy.Person(name), Role: policy.Approver}}
			})
		}, func(s *service, name string) harness.Response {
			return s.people[name].Send(http.MethodPost, "/tasks/t/approve", nil)
		}},
	} {
		t.Run(limit, func(t *testing.T) {
			s := newService(t)
			s.Agents("last", "extra")
			s.people = map[string]harness.Actor{"last": s.Person("last"), "extra": s.Person("extra")}
			fill(t, s.Local, "t", c.fill)

			s.assertAccepted(c.add(s, "last"))
			s.assertRefused(http.StatusBadRequest, limit, func() harness.Response { return c.add(s, "extra") })
		})
	}
}

func TestThereIsRoomForAThousandGroups(t *testing.T) {
	t.Parallel()
	s := newService(t)
	g := &giant{random: rand.New(rand.NewPCG(1, 1))}
	index := &identity.GroupIndex{Version: 1, Versions: map[string]int64{}}
	for _, id := range numbered(999, g.name) {
		index.Versions[id] = 1
	}
	require.NoError(t, store.New(s.Store.Table).Update(t.Context(), identity.Update{Index: index, Group: &identity.Group{ID: "absent"}}))
	put := func(id string) harness.Response { return s.Send(http.MethodPut, "/groups/"+id, `{"members": []}`) }

	s.assertAccepted(put("last"))
	s.assertRefused(http.StatusBadRequest, "1000 groups", func() harness.Response { return put("extra") })
	s.assertAccepted(put("last"))
}

func TestAPersonWithMoreKeysThanOneCommitHoldsIsLockedOutOfThemAll(t *testing.T) {
	t.Parallel()
	s := newService(t)
	holders := numbered(60, func(string) harness.Actor { return s.Person("keyed") })

	s.SetDisabled("keyed", true)
	for _, holder := range holders {
		require.Equal(t, http.StatusUnauthorized, holder.Send(http.MethodGet, "/me", nil).Status)
	}
}

func TestAnAgentWithEveryKeyThatItMayHaveCanStillBeDeleted(t *testing.T) {
	t.Parallel()
	s := newService(t)
	s.Agent("keyed", policy.Reviewer, policy.Approver)
	holders := numbered(40, func(string) harness.Actor { return s.Worker("keyed") })
	s.assertRefused(http.StatusBadRequest, "40 keys", func() harness.Response { return s.post("/keys", object{"role": "agent", "subject": "keyed"}) })

	revoked, _ := identity.KeyID(holders[0].API.Credential)
	require.NoError(t, s.API.RevokeKey(t.Context(), revoked))
	s.Worker("keyed")

	require.NoError(t, s.API.DeleteAgent(t.Context(), "keyed"))
	assert.Equal(t, http.StatusUnauthorized, holders[39].Send(http.MethodGet, "/me", nil).Status)
}
