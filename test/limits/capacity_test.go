package limits_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/identity"
	"quorate/internal/policy"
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
			h.Sessions = append(h.Sessions, numbered(199-len(h.Sessions), func(name string) task.Session {
				return task.Session{ID: name, Holder: policy.Agent(name), State: api.SessionIdle}
			})...)
		}, func(s *service, name string) harness.Response {
			return s.post("/tasks/t/sessions", object{"agent_profile_id": name})
		}},
		"100 different runners": {func(h *task.Head) {
			h.Authors = numbered(99, func(name string) string { return name })
		}, func(s *service, name string) harness.Response {
			return s.post("/tasks/t/reassign", object{"agent_profile_id": name})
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
