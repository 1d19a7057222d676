package stories

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/base/refusal"
	"quorate/test/harness"
)

func TestBadInputNamesItsCauseAndWritesNothing(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("ada")
		w.Create(harness.ID("t"), harness.At("review"), harness.Reviewers("ada"))
		w.Create(harness.ID("unbound"), harness.On(""))
		session := "/tasks/t/sessions/" + w.Session("t", "ada").ID

		type request struct{ route, body, cause string }
		refusals := map[refusal.Code][]request{
			refusal.Invalid: {
				{"POST /tasks/t/approve", `{"comment": `, "JSON"},
				{"POST /tasks/t/approve", `{"decider_id": "ada"}`, `unknown field "decider_id"`},
				{"POST /tasks/t/approve", `{"comment": 7}`, "comment"},
				{"POST /tasks/t/approve", `{"round": 2}`, "no round 2"},
				{"POST /tasks/t/approve", `{"round": 0}`, "round"},
				{"POST /tasks/t/approve", `{"round": 1.5}`, "round"},
				{"POST /tasks/t/approve", `{"round": 1e30}`, `"round" must be a whole number`},
				{"POST /tasks/t/approve", `{"Comment": "Fine."}`, `unknown field "Comment"`},
				{"POST /tasks/t/approve", "{\"comment\": \"caf\xe9\"}", "invalid UTF-8"},
				{"POST /tasks/t/approve", "\ufeff" + `{"round": 2}`, "no round 2"},
				{"POST /tasks/t/decisions", `{"decision": "rejected", "decision": "approved", "comment": "Both."}`, `at "/decision": duplicate`},
				{"POST /tasks/t/reevaluate", `{"force": true}`, `unknown field "force"`},
				{"POST /workflows/office-default/migrate", `{"dry_run": true}`, `unknown field "dry_run"`},
				{"POST /tasks/t/request-changes", ``, "body"},
				{"POST /tasks/t/request-changes", `{}`, "comment"},
				{"POST /tasks/t/request-changes", `{"comment": " \n"}`, "comment is empty"},
				{"POST /tasks/t/decisions", `{"comment": "Fine."}`, "decision"},
				{"POST /tasks/t/decisions", `{"decision": " ", "comment": "Fine."}`, "decision must be a word"},
				{"POST /tasks/t/decisions", `["approved"]`, "object"},
				{"GET /tasks/t/decisions?include=all", ``, "include"},
				{"GET /tasks/t/decisions?limit=0", ``, "limit"},
				{"GET /tasks/t/decisions?cursor=nonsense", ``, "cursor"},
				{"GET /tasks/t/activity?limit=many", ``, "limit"},
				{"GET /tasks/t/activity?cursor=nonsense", ``, "cursor"},
				{"POST /tasks", `{}`, "title"},
				{"POST /tasks", `{"title": " "}`, "title is empty"},
				{"POST /tasks", `{"title": "T", "id": "a/b"}`, "cannot be used as an id"},
				{"POST /tasks", `{"title": "T", "workflow_id": "none"}`, `no workflow "none"`},
				{"POST /tasks", `{"title": "T", "step_id": "reviewing"}`, "its steps are backlog, work, review"},
				{"POST /tasks", `{"title": "T", "assignee_agent_profile_id": "ghost"}`, `no agent "ghost"`},
				{"POST /tasks", `{"title": "T", "reviewers": ["ada", "ghost"]}`, `no agent "ghost"`},
				{"POST /tasks", `{"title": "T", "reviewers": "ada"}`, "reviewers"},
				{"POST /tasks", `{"title": "T", "reviewers": [null]}`, "reviewers"},
				{"POST /tasks", `{"title": "T", "approvers": [{"user": "maya"}]}`, "approvers"},
				{"POST /tasks", `{"title": "T", "approvers": [{"user_id": "maya", "agent_profile_id": "ada"}]}`, "exactly one"},
				{"POST /tasks", `{"title": "T", "workflow_id": "", "reviewers": ["ada"]}`, "no workflow"},
				{"GET /tasks?state=blocked", ``, "clear, awaiting or stuck"},
				{"GET /tasks?attention=yes", ``, "attention must be"},
				{"PATCH /tasks/t", `{"title": ""}`, "title is empty"},
				{"PATCH /tasks/t", `{"step_id": "done"}`, `unknown field "step_id"`},
				{"POST /tasks/t/move", `{}`, "step_id"},
				{"POST /tasks/t/move", `{"step_id": "shipped"}`, `no step "shipped"`},
				{"POST /tasks/t/move", `{"step_id": "done", "reason": " "}`, "give a reason"},
				{"POST /tasks/t/seats", `{"role": "runner", "agent_profile_id": "ada"}`, "reviewer, approver, watcher or collaborator"},
				{"POST /tasks/t/seats", `{"role": "reviewer"}`, "exactly one"},
				{"POST /tasks/t/seats", `{"role": "reviewer", "agent_profile_id": "ghost"}`, `no agent "ghost"`},
				{"DELETE /tasks/t/seats/boss/ada", ``, "reviewer, approver, watcher or collaborator"},
				{"POST /tasks/t/reassign", `{}`, "agent_profile_id"},
				{"POST /tasks/t/reassign", `{"agent_profile_id": "ghost"}`, `no agent "ghost"`},
				{"POST /tasks/t/runs", `{}`, "exactly one"},
				{"POST /tasks/t/runs", `{"user_id": "maya"}`, "assign or seat it first"},
				{"POST /tasks/t/sessions", `{"agent_profile_id": "ghost"}`, `no agent "ghost"`},
				{"POST /tasks/t/sessions", `{"agent_profile_id": "ada", "surface": "chat"}`, "office or kanban"},
				{"PATCH " + session, `{"state": "DONE"}`, "COMPLETED"},
				{"POST /workflows", ``, "body"},
				{"POST /workflows", `steps: [`, "not valid YAML"},
				{"POST /workflows?force=please", reviewGate("fine"), "force"},
				{"POST /workflows", reviewGate("lost", onQuorum("all_approve", "nowhere")), "nowhere"},
				{"POST /agents", `{"id": ""}`, "id is empty"},
				{"POST /agents", `{"id": "bob", "cast_as": ["boss"]}`, "cast_as"},
				{"POST /keys", `{"role": "root", "subject": "maya"}`, "role must be"},
				{"POST /keys", `{"role": "user", "subject": ""}`, "subject is empty"},
				{"POST /keys", `{"role": "agent", "subject": "ghost"}`, `no agent "ghost"`},
			},
			refusal.NotFound: {
				{"POST /tasks/none/approve", ``, `no task "none"`},
				{"POST /tasks/none/request-changes", `{"comment": "No."}`, `no task "none"`},
				{"POST /tasks/none/decisions", `{"decision": "approved", "comment": "Fine."}`, `no task "none"`},
				{"GET /tasks/none", ``, `no task "none"`},
				{"GET /tasks/none/activity", ``, `no task "none"`},
				{"PATCH /tasks/none", `{"title": "T"}`, `no task "none"`},
				{"DELETE /tasks/none", ``, `no task "none"`},
				{"POST /tasks/none/move", `{"step_id": "work"}`, `no task "none"`},
				{"POST /tasks/none/reevaluate", ``, `no task "none"`},
				{"POST /tasks/none/sessions", `{"agent_profile_id": "ada"}`, `no task "none"`},
				{"GET /tasks/none/sessions", ``, `no task "none"`},
				{"PATCH /tasks/t/sessions/none", `{"state": "RUNNING"}`, `no session "none"`},
				{"GET /workflows/none", ``, `no workflow "none"`},
				{"GET /workflows/office-default?version=9", ``, "no version 9"},
				{"DELETE /agents/ghost", ``, `no agent "ghost"`},
				{"DELETE /keys/none", ``, "no key"},
				{"POST /tasks/t/aprove", ``, "no route"},
			},
			refusal.Conflict: {
				{"POST /tasks", `{"title": "T", "id": "t"}`, "exists"},
				{"PATCH /tasks/t", `{"title": "New", "description": "Something else."}`, "under review"},
				{"POST /agents", `{"id": "ada"}`, "exists"},
			},
			refusal.StepUnbound: {
				{"POST /tasks/unbound/approve", ``, "no workflow step"},
				{"POST /tasks/unbound/seats", `{"role": "watcher", "user_id": "maya"}`, "no workflow step"},
				{"POST /tasks/unbound/runs", `{"agent_profile_id": "ada"}`, "no workflow step"},
				{"POST /tasks/unbound/move", `{"step_id": "work"}`, "no workflow step"},
			},
		}
		statuses := map[refusal.Code]int{
			refusal.Invalid: http.StatusBadRequest, refusal.NotFound: http.StatusNotFound, refusal.Conflict: http.StatusConflict, refusal.StepUnbound: http.StatusConflict,
		}

		commits := w.Table.CommitCount()
		for code, requests := range refusals {
			for _, r := range requests {
				method, route, _ := strings.Cut(r.route, " ")
				response := w.Send(method, route, r.body)
				assert.Equal(t, statuses[code], response.Status, r)
				assert.Equal(t, code, response.Refusal().Code, r)
				assert.Contains(t, response.Refusal().Message, r.cause, r)
				assert.NotRegexp(t, `Go (struct|value)|api\.[A-Z]`, response.Body, r)
			}
		}
		assert.Equal(t, commits, w.Table.CommitCount())
	})
}
