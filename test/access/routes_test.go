package access_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/transport/rest"
	"quorate/test/harness"
)

// These groups, and the table, follow the credentials table of docs/api.md. They are not derived from package identity.
var (
	admins      = []holder{admin, standIn}
	editors     = with(admins, user, signedIn)
	readers     = with(editors, viewer)
	keyholders  = with(readers, member, outsider)
	taskReaders = with(readers, member, session, kanban, run)
	voters      = with(editors, member, session, run)
	tokens      = []holder{session, kanban, run, runnerSession, runnerRun}
)

func with(group []holder, more ...holder) []holder { return slices.Concat(group, more) }

// row is a request that succeeds for those allowed, and is 403 for every other working credential.
type row struct {
	// route is spelt as in the OpenAPI document, with each parameter's value after an equals sign. A bare {id} is the task.
	route, body string
	allowed     []holder
}

const mcpVerdict = `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "record_step_decision_kandev", "arguments": {"decision": "approved", "reason": "Fine."}}}`

var rows = []row{
	{"POST /tasks/{id}/approve", `{}`, voters},
	{"POST /tasks/{id}/request-changes", `{"comment": "No."}`, voters},
	{"POST /tasks/{id}/decisions", `{"decision": "abstained", "comment": "Not my field."}`, voters},

	{"GET /tasks/{id}", "", taskReaders},
	{"GET /tasks/{id}/quorum", "", taskReaders},
	{"GET /tasks/{id}/decisions", "", taskReaders},
	{"GET /tasks/{id}/last-judged", "", taskReaders},
	{"GET /tasks/{id}/activity", "", taskReaders},
	{"GET /tasks/{id}/sessions", "", taskReaders},
	{"GET /tasks/{id}/runs", "", taskReaders},
	{"GET /tasks/{id}/changes", "", taskReaders},
	{"GET /tasks", "", readers},
	{"GET /audit", "", with(admins, viewer)},
	{"GET /reports", "", readers},
	{"GET /changes", "", readers},

	{"POST /tasks", `{"title": "New"}`, editors},
	{"POST /tasks", `{"title": "At the first gate", "step_id": "review"}`, editors},
	{"POST /tasks", `{"title": "A request", "workflow_id": "requests"}`, with(editors, member, outsider)},
	{"POST /tasks", `{"title": "Past the first gate", "step_id": "approval"}`, admins},
	{"POST /tasks", `{"title": "An agent that is never cast", "reviewers": ["outsider"]}`, admins},
	{"POST /tasks", `{"title": "A registered person", "approvers": [{"user_id": "vera"}]}`, editors},
	{"POST /tasks", `{"title": "A stranger", "approvers": [{"user_id": "nobody"}]}`, admins},
	{"PATCH /tasks/{id}", `{"labels": ["urgent"]}`, editors},
	{"POST /tasks/{id}/submit", `{"title": "Renamed"}`, editors},
	{"POST /tasks/{id}/cancel", `{"reason": "Not needed."}`, editors},
	{"DELETE /tasks/{id}", "", admins},
	{"POST /tasks/{id}/move", `{"step_id": "work"}`, editors},
	{"POST /tasks/{id}/move", `{"step_id": "approval", "reason": "In a hurry."}`, admins},
	{"POST /tasks/{id}/reevaluate", "", editors},
	{"POST /tasks/{id}/reassign", `{"agent_profile_id": "colleague"}`, editors},

	{"POST /tasks/{id}/seats", `{"role": "watcher", "user_id": "uma"}`, editors},
	{"POST /tasks/{id}/seats", `{"role": "collaborator", "agent_profile_id": "outsider"}`, editors},
	{"POST /tasks/{id}/seats", `{"role": "reviewer", "user_id": "uma", "replaces": "colleague"}`, admins},
	{"POST /tasks/{id}/seats", `{"role": "approver", "agent_profile_id": "member"}`, admins},
	{"DELETE /tasks/{id}/seats/{role=watcher}/{participant=uma}", "", editors},
	{"DELETE /tasks/{id}/seats/{role=reviewer}/{participant=colleague}", "", admins},

	{"POST /tasks/{id}/sessions", `{"agent_profile_id": "member"}`, with(admins, member)},
	{"POST /tasks/{id}/sessions", `{"agent_profile_id": "outsider"}`, admins},
	{"PATCH /tasks/{id}/sessions/{sid=$session}", `{"state": "IDLE"}`, with(admins, member, session, kanban, run)},
	{"PATCH /tasks/{id}/sessions/{sid=$colleagues-session}", `{"state": "CANCELLED"}`, admins},

	{"GET /tasks/{id}/moves", "", editors},
	{"POST /tasks/{id}/runs", `{"agent_profile_id": "colleague"}`, editors},
	{"POST /agents/{id=member}/wake", "", editors},
	{"POST /tasks/{id}/turn/give-back", "", []holder{run}},
	{"GET /runs", "", keyholders},
	{"POST /runs/claim", `{}`, []holder{member, outsider}},
	{"POST /runs/claim", `{"task_id": "$task"}`, []holder{member}},
	{"GET /tasks/{id}/turn", "", []holder{run}},
	{"GET /tasks/{id=$request}/approval", "", []holder{outsider}},
	{"POST /tasks/{id}/turn/heartbeat", "", []holder{run}},
	{"POST /tasks/{id=$work}/turn/handoff", `{"revision": "A"}`, []holder{runnerSession, runnerRun}},
	{"POST /tasks/{id}/turn/complete", `{}`, []holder{run}},

	{"POST /workflows", `{"id": "w-$task", "steps": [{"id": "only"}]}`, admins},
	{"GET /workflows", "", readers},
	{"GET /workflows/{id=office-default}", "", keyholders}, // An agent needs it to wait for the last step.
	{"GET /workflows/{id=office-default}/source", "", readers},
	{"POST /workflows/{id=w}/migrate", "", admins},
	{"POST /agents", `{"id": "new-$task"}`, admins},
	{"GET /agents", "", readers},
	{"DELETE /agents/{id=spare-$task}", "", admins},
	{"PUT /people/{id=new-$task}", `{"name": "New"}`, admins},
	{"PUT /people/{id=uma}", `{"logins": {"git": "uma"}}`, admins},
	{"GET /people", "", readers},
	{"PUT /groups/{id=spare}", `{"members": ["uma"]}`, admins},
	{"GET /groups/{id=spare}", "", readers},
	{"GET /groups", "", readers},
	{"DELETE /groups/{id=spare}", "", admins},
	{"GET /receivers", "", admins},
	{"POST /receivers/{id=webhook}/test", "", admins},
	{"POST /receivers/{id=webhook}/retry", "", admins},
	{"POST /keys", `{"role": "admin", "subject": "uma"}`, admins},
	{"GET /keys", "", admins},
	{"DELETE /keys/{id=$key}", "", admins},
	{"POST /links", "", []holder{admin, user, signedIn, viewer}},
	{"POST /sign-out", "", []holder{signedIn}},
	{"GET /me", "", with(keyholders, tokens...)},

	{"GET /debug/vars", "", admins},
	{"POST /mcp", `{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}`, with(tokens, member, outsider)},
}

var openPaths = []string{"/", "/healthz", "/openapi.json", api.Prefix + "/sign-in"}

// signInRoutes are how one gets a credential, and so need none. Package signin tests them.
var signInRoutes = []string{"GET " + api.Prefix + "/sign-in", "POST " + api.Prefix + "/sign-in/start", "POST " + api.Prefix + "/sign-in/finish"}

func (r row) methodAndPath() (method, path string) {
	method, path, _ = strings.Cut(r.route, " ")
	if path != "/mcp" && path != "/debug/vars" {
		path = api.Prefix + path
	}
	return method, path
}

func TestEveryRouteHasARow(t *testing.T) {
	var document struct{ Paths map[string]map[string]any }
	require.NoError(t, json.Unmarshal(harness.Must(rest.OpenAPI())(t), &document))
	served := []string{"POST /mcp"}
	for path, operations := range document.Paths {
		for method := range operations {
			served = append(served, strings.ToUpper(method)+" "+path)
		}
	}

	covered := map[string]bool{}
	for _, row := range rows {
		method, path := row.methodAndPath()
		covered[method+" "+parameter.ReplaceAllString(path, "{$1}")] = true
	}
	assert.ElementsMatch(t, served, slices.AppendSeq(signInRoutes, maps.Keys(covered)))
}

func TestEveryRouteAgainstEveryCredential(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	for _, row := range rows {
		o.stage()
		for name, credential := range o.dead {
			answer := o.refuses(http.StatusUnauthorized, row, credential, nil, name)
			assert.Equal(t, "Bearer", answer.Header.Get("WWW-Authenticate"))
		}
		for name, credential := range o.live {
			if !slices.Contains(row.allowed, name) {
				o.refuses(http.StatusForbidden, row, credential, nil, string(name))
			}
		}
		for _, name := range row.allowed {
			o.stage()
			answer := o.send(row, o.live[name], nil)
			assert.Equal(t, 2, answer.Status/100, "%s %s with %s: %s", row.route, row.body, name, answer.Body)
		}
	}
	o.requireNoSecretIn(o.Logs.String(), "the log")
}

func TestTheOpenRoutesIgnoreCredentials(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	for _, path := range openPaths {
		want := o.SendToRoot(http.MethodGet, path, nil)
		require.Equal(t, http.StatusOK, want.Status, path)
		for name, credential := range o.dead {
			assert.Equal(t, want.Body, o.As(credential).SendToRoot(http.MethodGet, path, nil).Body, "%s with %s", path, name)
		}
	}
}

func TestAKanbanTokenCannotVoteOverMCP(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	vote := row{route: "POST /mcp", body: mcpVerdict}

	assert.Contains(t, o.send(vote, o.live[kanban], nil).Body, `"error"`)
	assert.Equal(t, o.stagedAt, o.Table.CommitCount())
	assert.Contains(t, o.send(vote, o.live[session], nil).Body, `"decision_id"`)
}
