package limits_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/test/harness"
)

// The numbers are spelt out, as the docs give them, so that changing a constant fails this test.
func TestEachLimitOnARequestAdmitsItsValueAndRefusesOneMore(t *testing.T) {
	t.Parallel()
	type request = func(s *service, n int) harness.Response
	// field makes a request from a route and a JSON body, where %s is a text of size n.
	field := func(text func(int) string, route, body string) request {
		method, path, _ := strings.Cut(route, " ")
		return func(s *service, n int) harness.Response {
			actor := s.Actor
			if strings.Contains(path, "/turn/") {
				actor = s.runner
			}
			return actor.Send(method, path, fmt.Sprintf(body, `"`+text(n)+`"`))
		}
	}

	for _, limit := range []struct {
		value, status int
		named         string
		requests      map[string]request
	}{
		{1 << 20, http.StatusRequestEntityTooLarge, "1 MiB", map[string]request{
			"a request": func(s *service, n int) harness.Response { return s.post("/tasks/t/approve", padded("{}", n)) },
			"an MCP request": func(s *service, n int) harness.Response {
				return callMCP(s.t, s.reviewer, strings.NewReader(padded(toolCall(harness.ContextTool, nil), n)))
			},
		}},
		{64 << 10, http.StatusRequestEntityTooLarge, "64 KiB", map[string]request{
			"an approval's comment":   field(bytesOf, "POST /tasks/t/approve", `{"round": 1, "comment": %s}`),
			"a rejection's comment":   field(bytesOf, "POST /tasks/w/request-changes", `{"comment": %s}`),
			"a verdict's comment":     field(bytesOf, "POST /tasks/t/decisions", `{"decision": "noted", "comment": %s}`),
			"a description":           field(bytesOf, "POST /tasks", `{"title": "t", "description": %s}`),
			"an edited description":   field(bytesOf, "PATCH /tasks/w", `{"description": %s}`),
			"a first handoff":         field(bytesOf, "POST /tasks", `{"title": "t", "handoff": {"summary": %s}}`),
			"a turn's handoff":        field(bytesOf, "POST /tasks/w/turn/handoff", `{"summary": %s}`),
			"the reason for a move":   field(bytesOf, "POST /tasks/t/move", `{"step_id": "review", "reason": %s}`),
			"a submitted description": field(bytesOf, "POST /tasks/t/submit", `{"description": %s}`),
			"the reason for a seat":   field(bytesOf, "POST /tasks/t/seats", `{"role": "watcher", "user_id": "uma", "reason": %s}`),
			"the reason to cancel": func(s *service, n int) harness.Response {
				return s.post("/tasks/c/cancel", object{"reason": bytesOf(n)})
			},
			"the prompt of some step": field(bytesOf, "POST /workflows", `{"id": "p", "steps": [{"id": "a", "prompt": %s}]}`),
		}},
		{2048, http.StatusBadRequest, "2048 bytes", map[string]request{
			"a link":     field(bytesOf, "POST /tasks", `{"title": "t", "handoff": {"url": %s}}`),
			"a revision": field(bytesOf, "POST /tasks/w/turn/handoff", `{"revision": %s}`),
		}},
		{1000, http.StatusBadRequest, "1000 characters", map[string]request{
			"a title":         field(characters, "POST /tasks", `{"title": %s}`),
			"an edited title": field(characters, "PATCH /tasks/w", `{"title": %s}`),
			"a person's name": field(characters, "PUT /people/named", `{"name": %s}`),
			"an agent's name": field(characters, "POST /agents", `{"id": "named", "name": %s}`),
		}},
		{128, http.StatusBadRequest, "128 characters", map[string]request{
			"a task's id":     field(characters, "POST /tasks", `{"title": "t", "id": %s}`),
			"an agent's id":   field(characters, "POST /agents", `{"id": %s}`),
			"a key's subject": field(characters, "POST /keys", `{"role": "user", "subject": %s}`),
			"a person's id":   field(characters, "POST /tasks/t/seats", `{"role": "watcher", "user_id": %s}`),
			"a group's id": func(s *service, n int) harness.Response {
				return s.Send(http.MethodPut, "/groups/"+url.PathEscape(characters(n)), `{"members": []}`)
			},
			"a member's id":   field(characters, "PUT /groups/g", `{"members": [%s]}`),
			"a label":         field(characters, "POST /tasks", `{"title": "t", "labels": [%s]}`),
			"a workflow's id": field(characters, "POST /workflows", `{"id": %s, "steps": [{"id": "a"}]}`),
			"a step's id":     field(characters, "POST /workflows", `{"id": "s", "steps": [{"id": %s}]}`),
		}},
		{64, http.StatusBadRequest, "64 characters", map[string]request{
			"a verdict's word": field(characters, "POST /tasks/t/decisions", `{"decision": %s, "comment": "c"}`),
		}},
		{256 << 10, http.StatusRequestEntityTooLarge, "256 KiB", map[string]request{
			"a workflow file": func(s *service, n int) harness.Response {
				return s.post("/workflows", padded(`{"id": "f", "steps": [{"id": "a"}]}`, n))
			},
		}},
		{100, http.StatusBadRequest, "100", map[string]request{
			"steps": func(s *service, n int) harness.Response {
				return s.post("/workflows", object{"id": "long", "steps": steps(n)})
			},
			"reviewers at creation": func(s *service, n int) harness.Response {
				return s.post("/tasks", object{"title": "t", "reviewers": numbered(n, func(id string) object { return object{"user_id": id} })})
			},
			"participants at creation": func(s *service, n int) harness.Response {
				people := numbered(n, func(id string) object { return object{"user_id": id} })
				return s.post("/tasks", object{"title": "t", "reviewers": people[:60], "approvers": people[40:]})
			},
		}},
		{100, http.StatusBadRequest, "100 labels", map[string]request{
			"labels": func(s *service, n int) harness.Response {
				return s.post("/tasks", object{"title": "t", "labels": names(n)})
			},
		}},
		{4 << 10, http.StatusBadRequest, "4 KiB", map[string]request{
			"all labels": func(s *service, n int) harness.Response {
				return s.post("/tasks", object{"title": "t", "labels": namesOfBytes(n, 100)})
			},
		}},
		{10_000, http.StatusRequestEntityTooLarge, "10000 paths", map[string]request{
			"paths": func(s *service, n int) harness.Response { return s.submitPaths(names(n)) },
		}},
		{4096, http.StatusRequestEntityTooLarge, "4096 bytes", map[string]request{
			"a path": func(s *service, n int) harness.Response { return s.submitPaths([]string{bytesOf(n)}) },
		}},
		{320 << 10, http.StatusRequestEntityTooLarge, "320 KiB", map[string]request{
			"all paths": func(s *service, n int) harness.Response { return s.submitPaths(namesOfBytes(n, 33)) },
		}},
		{5000, http.StatusBadRequest, "5000 members", map[string]request{
			"members": func(s *service, n int) harness.Response {
				return s.Send(http.MethodPut, "/groups/g", object{"members": names(n)})
			},
		}},
		{180 << 10, http.StatusRequestEntityTooLarge, "180 KiB", map[string]request{
			"all members": func(s *service, n int) harness.Response {
				return s.Send(http.MethodPut, "/groups/g", object{"members": namesOfBytes(n, 100)})
			},
		}},
		{50, http.StatusBadRequest, "50", map[string]request{
			"logins": func(s *service, n int) harness.Response {
				logins := object{}
				for _, forge := range names(n) {
					logins[forge] = "uma"
				}
				return s.Send(http.MethodPut, "/people/uma", object{"logins": logins})
			},
		}},
		{1000, http.StatusBadRequest, "1000", map[string]request{
			"wip_limit": func(s *service, n int) harness.Response {
				return s.post("/workflows", object{"id": "wip", "steps": []object{{"id": "a", "wip_limit": n}}})
			},
		}},
		{3600, http.StatusBadRequest, "3600", map[string]request{
			"a lease": func(s *service, n int) harness.Response {
				return s.worker.Send(http.MethodPost, "/runs/claim", object{"task_id": "t", "lease_seconds": n})
			},
		}},
	} {
		t.Run(limit.named, func(t *testing.T) {
			s := newService(t)
			s.Create(harness.ID("c"))
			for name, send := range limit.requests {
				t.Log(name)
				s.assertRefused(limit.status, limit.named, func() harness.Response { return send(s, limit.value+1) })
				s.assertAccepted(send(s, limit.value))
			}
		})
	}
}

func TestTheToolsReasonHasTheSameLimit(t *testing.T) {
	t.Parallel()
	s := newService(t)
	before := s.Table.CommitCount()

	refusal := s.reviewer.TryVote("approved", bytesOf(64<<10+1))
	assert.True(t, refusal.IsError)
	assert.Contains(t, harness.Text(refusal), "64 KiB")
	assert.Equal(t, before, s.Table.CommitCount())

	s.reviewer.Vote("approved", bytesOf(64<<10))
	assert.Len(t, s.Decisions("t")[0].Comment, 64<<10)
}
