package access_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"quorate/internal/api"
	"quorate/test/harness"
	"quorate/test/testenv"

	"github.com/stretchr/testify/assert"
)

// The table of routes is complete, so it also shows that none of them breaks the API's conventions.
func TestEveryRouteKeepsTheConventions(t *testing.T) {
	t.Parallel()
	timestamp := regexp.MustCompile(`_?at":"[^"]*"`)
	o := newOffice(t)
	for _, r := range rows {
		if r.route == "POST /mcp" || r.route == "GET /debug/vars" {
			continue
		}
		o.stage()
		name := r.allowed[0]
		refusal := func(status int, route, body string) string {
			return o.refuses(status, row{route: route, body: body}, o.live[name], nil, string(name)).Refusal().Message
		}

		assert.Contains(t, refusal(http.StatusBadRequest, r.route+"?colour=red", r.body), "colour", r.route)
		if r.body != "" && r.route != "POST /workflows" { // A workflow file may carry display fields.
			assert.Contains(t, refusal(http.StatusBadRequest, r.route, withField(r.body)), `unknown field "colour"`, r.route)
		}
		// A token names its task, so for any other it gets 403.
		if route := strings.Replace(r.route, "/tasks/{id}", "/tasks/none", 1); route != r.route && name != run {
			assert.Contains(t, refusal(http.StatusNotFound, route, r.body), `no task "none"`, r.route)
		}

		answer := o.send(r, o.live[name], nil).Body
		assert.NotContains(t, strings.ReplaceAll(answer, `"selected_guard":null`, ""), ":null", "%s: an empty list is []", r.route)
		for _, at := range timestamp.FindAllString(answer, -1) {
			assert.Regexp(t, `:"2\d{3}-\d\d-\d\dT[\d:.]+Z"`, at, r.route)
		}
	}
}

func withField(body string) string {
	return strings.Replace(strings.Replace(body, "{", `{"colour": "red",`, 1), ",}", "}", 1)
}

func TestEveryAnswerHasARequestIDAndEveryErrorRepeatsIt(t *testing.T) {
	t.Parallel()
	w := harness.NewLocal(t, testenv.SQLite(t))
	for request, status := range map[string]int{
		"GET /": 200, "GET /healthz": 200, "GET /openapi.json": 200, "GET /metrics": 200, "GET /nowhere": 404, "POST /hooks/none": 404, "POST /mcp": 403,
		"GET " + api.Prefix + "/tasks/none": 404, "GET " + api.Prefix + "/tasks?colour=red": 400, "POST " + api.Prefix + "/tasks": 400,
	} {
		method, path, _ := strings.Cut(request, " ")
		answer := w.SendToRoot(method, path, nil)
		id := answer.Header.Get("X-Request-Id")
		if assert.Equal(t, status, answer.Status, request); assert.NotEmpty(t, id, request) && status != http.StatusOK {
			assert.Equal(t, id, answer.Refusal().RequestID, request)
		}
	}
}
