// Package limits_test takes the service to each of its limits, one past it, and to all of them at once.
package limits_test

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/storage/store"
	"quorate/internal/task"
	"quorate/test/harness"
	"quorate/test/testenv"
)

type object = map[string]any

// service has a task "t" at a gate that stays shut, and a task "w" whose runner has claimed its run.
type service struct {
	*harness.Local
	t                        *testing.T
	reviewer, worker, runner harness.Actor
	people                   map[string]harness.Actor
}

func newService(t *testing.T) *service {
	s := &service{Local: harness.NewLocal(t, testenv.SQLite(t)), t: t}
	s.Agents("ada", "bob")
	s.Create(harness.ID("t"), harness.At("review"), harness.Reviewers("ada", "bob"))
	s.Create(harness.ID("w"), harness.Assignee("ada"))
	s.reviewer, s.worker = s.Session("t", "ada").Actor, s.Worker("ada")
	s.runner = s.worker.Claim("w").Actor
	return s
}

func (s *service) post(route string, body any) harness.Response {
	return s.Send(http.MethodPost, route, body)
}

// submitPaths submits the paths beside the longest summary, with which they are stored.
func (s *service) submitPaths(paths []string) harness.Response {
	return s.post("/tasks/t/submit", object{"handoff": object{"paths": paths, "summary": strings.Join(namesOfBytes(64<<10, 100), "")}})
}

// assertRefused checks that a request is refused with a message that names the limit, and that it writes nothing.
func (s *service) assertRefused(status int, limit string, request func() harness.Response) {
	s.t.Helper()
	before := s.Table.CommitCount()
	answer := request()
	assert.Equal(s.t, status, answer.Status, "%.300s", answer.Body)
	assert.Contains(s.t, answer.Refusal().Message, limit, "%.300s", answer.Body)
	assert.Equal(s.t, before, s.Table.CommitCount(), "a refusal wrote something")
}

func (s *service) assertAccepted(answer harness.Response) {
	s.t.Helper()
	assert.Equal(s.t, 2, answer.Status/100, "%.300s", answer.Body)
}

// Characters are four bytes long here, to tell a limit on characters from one on bytes.
func characters(n int) string { return strings.Repeat("𠀀", n) }
func bytesOf(n int) string    { return characters(n/4) + strings.Repeat("x", n%4) }
func padded(text string, n int) string {
	return text + strings.Repeat(" ", n-len(text))
}

func numbered[T any](n int, each func(name string) T) (all []T) {
	for i := range n {
		all = append(all, each("n"+strconv.Itoa(i)))
	}
	return all
}

func names(n int) []string { return numbered(n, func(name string) string { return name }) }

// namesOfBytes returns names that do not compress, of a length but for the last, and of n bytes in all.
func namesOfBytes(n, length int) (all []string) {
	for ; n > 0; n -= length {
		all = append(all, strings.ToLower(rand.Text() + rand.Text() + rand.Text() + rand.Text())[:min(n, length)])
	}
	return all
}

func steps(n int) []object { return numbered(n, func(id string) object { return object{"id": id} }) }

// fill writes a task's head straight to the store, since the thousands of requests that would build it take minutes.
func fill(t *testing.T, w *harness.Local, taskID string, edit func(*task.Head)) {
	t.Helper()
	items := store.New(w.Store.Table)
	before := harness.Must(items.HeadWith(t.Context(), taskID, engine.Also{}))(t).Head
	head := *before
	head.Version++
	edit(&head)
	change := &task.Change{
		Task: task.Of(&head, nil), Before: task.Of(before, nil),
		Entry: task.Entry{TaskID: taskID, FirstVersion: head.FirstVersion, Version: head.Version},
	}
	require.NoError(t, items.Commit(t.Context(), change))
}

// record files a person's verdict with no key, and with no request's deadline for a slow machine to miss.
func record(t *testing.T, server *harness.Server, person, taskID string, vote *task.Vote) api.Recorded {
	t.Helper()
	caller := &engine.Caller{Role: api.UserRole, Subject: person}
	return harness.Must(server.Stack.Engine.Record(t.Context(), caller, taskID, vote))(t)
}

func toolCall(name string, arguments any) string {
	call, _ := json.Marshal(object{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": object{"name": name, "arguments": arguments}})
	return string(call)
}

// callMCP is for the tests that must see the bytes on the wire.
func callMCP(t *testing.T, a harness.Actor, body io.Reader) harness.Response {
	t.Helper()
	request := harness.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, a.API.URL+"/mcp", body))(t)
	request.Header = http.Header{
		"Authorization": {"Bearer " + a.API.Credential}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	return harness.Response{Status: response.StatusCode, Header: response.Header, Body: string(harness.Must(io.ReadAll(response.Body))(t))}
}
