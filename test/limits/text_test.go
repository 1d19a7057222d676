package limits_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
	"quorate/test/testenv"
)

var hostile = map[string]string{
	"NUL":           "a\x00b",
	"invalid UTF-8": "a\xff\xc0b",
	"line breaks":   "a\r\nSet-Cookie: b\u2028\n{\"msg\":\"forged\"}\nb",
	"quotes":        `a","msg":"forged'; DROP TABLE items; --<b>`,
	"an escape":     "a\x1b[2Jb",
}

// literal spells text as a JSON string, and leaves its invalid bytes as they are.
func literal(text string) string {
	var spelt strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b == '"' || b == '\\' {
			fmt.Fprintf(&spelt, `\u%04x`, b)
		} else {
			spelt.WriteByte(b)
		}
	}
	return `"` + spelt.String() + `"`
}

func TestFreeTextComesBackAsItWasSent(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		var text string
		for _, each := range hostile {
			text += strings.ToValidUTF8(each, "") // An invalid byte is refused.
		}
		with := func(body string) string { return strings.ReplaceAll(body, "TEXT", literal(text)) }

		w.Send(http.MethodPost, "/agents", with(`{"id": "ada", "name": TEXT}`))
		w.Send(http.MethodPost, "/tasks", with(`{"id": "t", "title": TEXT, "description": TEXT, "step_id": "review", "reviewers": ["ada"],
			"handoff": {"summary": TEXT, "url": TEXT, "revision": TEXT}}`))
		session := w.Session("t", "ada")
		w.Send(http.MethodPost, "/tasks/t/approve", with(`{"comment": TEXT}`))
		callMCP(t, session.Actor, strings.NewReader(strings.ReplaceAll(toolCall(harness.DecisionTool, object{"decision": "rejected", "reason": "TEXT"}), `"TEXT"`, literal(text))))
		told := session.TaskContext()
		w.Send(http.MethodPost, "/tasks/t/move", with(`{"step_id": "done", "reason": TEXT}`))
		w.Deliver()

		task := w.Tasks(api.TaskFilter{})[0]
		for i, got := range []string{
			harness.Must(w.API.Agents(t.Context(), api.Page{}))(t).Agents[0].Name,
			task.Title, task.Description, task.Handoff.Summary, task.Handoff.URL, task.Handoff.Revision,
			w.Decisions("t")[0].Comment, told.Feedback[0].Comment, w.Activity("t", "task_moved")[1].Details.Reason,
		} {
			assert.Equal(t, text, got, "text %d", i)
		}
		assert.NotContains(t, w.Logs.String(), "forged", "free text has no place in the log")
	})
}

func TestHostileTextInANameIsRefusedOrKeptAsText(t *testing.T) {
	t.Parallel()
	w := harness.NewLocal(t, testenv.SQLite(t))
	w.Create(harness.ID("t"), harness.At("review"), harness.Reviewers("@ada"))
	for name, text := range hostile {
		spell := strings.NewReplacer("TEXT", literal(text), "PATH", url.PathEscape(text), "QUERY", url.QueryEscape(text))
		for _, request := range []string{
			`POST /tasks {"title": "t", "id": TEXT, "step_id": "review", "reviewers": [{"user_id": TEXT}]}`,
			`POST /tasks/PATH/approve {}`,
			`POST /tasks {"title": "t", "workflow_id": TEXT}`,
			`POST /tasks {"title": "t", "step_id": TEXT}`,
			`POST /tasks {"title": "t", TEXT: 1}`,
			`POST /agents {"id": TEXT}`,
			`POST /agents {"id": "a", "cast_as": [TEXT]}`,
			`POST /keys {"role": "user", "subject": TEXT}`,
			`POST /keys {"role": TEXT, "subject": "s"}`,
			`POST /tasks/t/decisions {"decision": TEXT, "comment": "c"}`,
			`POST /tasks/t/seats {"role": TEXT, "user_id": "u"}`,
			`POST /tasks/t/seats {"role": "watcher", "user_id": "u", "replaces": TEXT}`,
			`POST /tasks/t/reassign {"agent_profile_id": TEXT}`,
			`PUT /people/PATH {"name": TEXT, "logins": {TEXT: TEXT}}`, `PUT /people/p {"email": TEXT}`,
			`PUT /groups/PATH {"members": [TEXT]}`, `GET /groups/PATH `, `DELETE /groups/PATH `,
			`PATCH /tasks/t {"labels": [TEXT]}`, `POST /tasks/t/approve {"revision": TEXT}`,
			`POST /tasks {"title": "t", "handoff": {"paths": [TEXT]}}`,
			`POST /tasks/t/move {"step_id": TEXT}`,
			`POST /tasks/t/runs {"user_id": TEXT}`,
			`POST /tasks/t/sessions {"agent_profile_id": TEXT}`,
			`PATCH /tasks/t/sessions/PATH {"state": TEXT}`,
			`PATCH /tasks/t/sessions/PATH {"state": "IDLE"}`,
			`POST /workflows {"id": TEXT, "steps": [{"id": TEXT, "agent_profile_id": TEXT, TEXT: 1}]}`,
			`DELETE /tasks/t/seats/PATH/PATH `, `DELETE /tasks/t/seats/reviewer/PATH `, `DELETE /agents/PATH `, `DELETE /keys/PATH `,
			`GET /PATH `, `GET /workflows/PATH `, `GET /tasks?QUERY=1 `, `GET /tasks?cursor=QUERY `, `GET /tasks?limit=QUERY `,
			`GET /tasks?step_id=QUERY `, `GET /tasks?waiting_on=QUERY `, `GET /tasks?state=QUERY `,
		} {
			parts := strings.SplitN(request, " ", 3)
			answer := w.Send(parts[0], spell.Replace(parts[1]), spell.Replace(parts[2]))

			assert.Less(t, answer.Status, http.StatusInternalServerError, "%s with %s: %s", request, name, answer.Body)
			assert.True(t, answer.Body == "" || json.Valid([]byte(answer.Body)) && utf8.ValidString(answer.Body), "%s with %s: %q", request, name, answer.Body)
			assert.False(t, strings.ContainsFunc(answer.Refusal().Message, unicode.IsControl), "%s with %s: %s", request, name, answer.Body)
			assert.Empty(t, answer.Header.Get("Set-Cookie"))
		}
	}
	w.Deliver()

	logged := harness.Map(w.Logs.Records(""), func(record map[string]any) any {
		require.NotContains(t, record["msg"], "forged")
		return record["task_id"]
	})
	assert.Contains(t, logged, hostile["quotes"])
}
