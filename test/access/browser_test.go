package access_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/test/harness"
)

// The requests carry a working credential, which a real page would lack: this is the second line of defence.
func TestAPageFromAnotherOriginCannotUseTheServer(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	port := harness.Must(url.Parse(o.API.URL))(t).Port()
	pages := map[string]http.Header{
		"another site":                   {"Origin": {"https://page.example"}, "Sec-Fetch-Site": {"cross-site"}},
		"another port of this machine":   {"Origin": {"http://127.0.0.1:1"}, "Sec-Fetch-Site": {"same-site"}},
		"a browser with no Sec-Fetch-*":  {"Origin": {"https://page.example"}},
		"a sandboxed frame":              {"Origin": {"null"}},
		"a form, which has no preflight": {"Sec-Fetch-Site": {"cross-site"}, "Content-Type": {"text/plain"}},
	}
	for _, row := range rows {
		credential := o.live[row.allowed[0]]
		for name, headers := range pages {
			if strings.HasPrefix(row.route, "GET") {
				assertUnreadable(t, o.send(row, credential, headers))
			} else {
				assertUnreadable(t, o.refuses(http.StatusForbidden, row, credential, headers, name))
			}
		}
		// A page whose name now resolves to this machine passes for the same origin.
		for _, name := range []string{"page.example", "localhost.page.example", "127.0.0.1.page.example"} {
			host := name + ":" + port
			o.refuses(http.StatusForbidden, row, credential, http.Header{"Host": {host}, "Origin": {"http://" + host}, "Sec-Fetch-Site": {"same-origin"}}, host)
		}

		method, path, _ := strings.Cut(row.route, " ")
		row.route, row.body = "OPTIONS "+path, ""
		preflight := o.send(row, "", http.Header{
			"Origin": {"https://page.example"}, "Access-Control-Request-Method": {method}, "Access-Control-Request-Headers": {"authorization"},
		})
		assert.GreaterOrEqual(t, preflight.Status, http.StatusBadRequest, row.route)
		assertUnreadable(t, preflight)
	}
}

// assertUnreadable checks that a browser would keep the answer from a page of another origin.
func assertUnreadable(t *testing.T, answer harness.Response) {
	t.Helper()
	for name := range answer.Header {
		assert.NotContains(t, name, "Access-Control-")
	}
}

func TestTheServersOwnPageCanUseIt(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	port := harness.Must(url.Parse(o.API.URL))(t).Port()
	for _, host := range []string{"127.0.0.1:" + port, "localhost:" + port, "[::1]:" + port} {
		headers := http.Header{"Host": {host}, "Origin": {"http://" + host}, "Sec-Fetch-Site": {"same-origin"}}
		assert.Equal(t, http.StatusCreated, o.send(row{route: "POST /tasks/{id}/approve"}, o.live[user], headers).Status, host)
		assert.Contains(t, o.send(row{route: "POST /mcp", body: mcpVerdict}, o.live[run], headers).Body, `"decision_id"`, host)
	}
}
