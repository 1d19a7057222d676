//go:build integration

package lambda_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/test/harness"
	"quorate/test/testenv"
)

// The suite's other scenarios need sessions, streaming, resources, prompts, or tools of its own design.
var statelessScenarios = []string{"server-initialize", "ping", "tools-list"}

func TestTheFunctionConformsToMCP(t *testing.T) {
	_, w := deploy(t)
	conform(t, w, statelessScenarios...)
}

// DNS rebinding threatens only a server on plain HTTP, which API Gateway is not.
func TestTheLocalServerConformsToMCP(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t, harness.Start(t, testenv.SQLite(t)).Admin)
	conform(t, w, append(statelessScenarios, "dns-rebinding-protection")...)
}

// conform runs the official suite. It cannot send a token, so a proxy adds one.
func conform(t *testing.T, w *harness.World, scenarios ...string) {
	suite := harness.Must(testenv.FindTool("mcp-conformance"))(t)
	w.Agents("ada")
	token := w.Session(w.Create(harness.At("review"), harness.Reviewers("ada")).ID, "ada").API.Credential
	stream := w.As(token).SendToRoot(http.MethodGet, "/mcp", nil)
	assert.Equal(t, http.StatusMethodNotAllowed, stream.Status, "a stream would hold a function open")

	service := harness.Must(url.Parse(w.API.URL))(t)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(service)
		r.Out.Host = r.In.Host
		r.Out.Header.Set("Authorization", "Bearer "+token)
	}})
	defer proxy.Close()

	for _, scenario := range scenarios {
		command := exec.CommandContext(t.Context(), suite, "server", "--url", proxy.URL+"/mcp", "--scenario", scenario)
		command.Dir = t.TempDir()
		report, err := command.CombinedOutput()
		assert.NoError(t, err, scenario)
		assert.Regexp(t, `Passed: [1-9]\d*/\d+, 0 failed, 0 warnings`, string(report), scenario)
	}
}
