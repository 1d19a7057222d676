package lambda_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/transport/rest"
	"quorate/test/harness"
	"quorate/test/lambda/template"
	"quorate/test/testenv"
)

func TestEveryRouteReachesTheFunctionThatServesIt(t *testing.T) {
	var document struct {
		Paths map[string]map[string]struct {
			Function string `json:"x-function"`
		}
	}
	require.NoError(t, json.Unmarshal(harness.Must(rest.OpenAPI())(t), &document))
	require.NotEmpty(t, document.Paths)
	want := map[string]string{"GET /": "api", "GET /healthz": "api", "GET /sign-in/callback": "api", "GET /openapi.json": "api", "POST /mcp": "mcp", "GET /mcp": "mcp"}
	for path, operations := range document.Paths {
		for method, operation := range operations {
			want[strings.ToUpper(method)+" "+path] = operation.Function
		}
	}

	routes := template.Load(t, "quorate").Routes()
	for route, function := range want {
		method, path, _ := strings.Cut(route, " ")
		assert.Equal(t, function, routes.Match(method, path).Function, route)
	}
}

func read(t *testing.T, path ...string) string {
	return string(harness.Must(os.ReadFile(testenv.InProject(path...)))(t))
}

func namesIn(t *testing.T, folder string) (names []string) {
	for _, entry := range harness.Must(os.ReadDir(testenv.InProject(folder)))(t) {
		names = append(names, strings.TrimSuffix(entry.Name(), ".json"))
	}
	return names
}

func TestEachFunctionHasItsCodeAndASampleEvent(t *testing.T) {
	functions := slices.Collect(maps.Keys(template.Load(t, "quorate").Functions()))
	assert.ElementsMatch(t, functions, namesIn(t, "functions"))
	assert.ElementsMatch(t, functions, namesIn(t, "events"))
}

// What a function links, it pays for at each cold start.
func TestAFunctionLinksOnlyTheHeavyPartsThatItServes(t *testing.T) {
	heavy := regexp.MustCompile(`(?m)^(modernc.org/sqlite|github.com/coreos/go-oidc/v3/oidc|github.com/modelcontextprotocol/go-sdk/mcp|quorate/internal/transport/board|quorate/internal/workflow/file)$`)
	outbound := regexp.MustCompile(`(?m)^.*(internal/(settings|connect|followup/(outbox|notice))|go-mail|prometheus|service/(sqs|eventbridge)).*$`)
	want := map[string][]string{
		"api": {"github.com/coreos/go-oidc/v3/oidc", "quorate/internal/transport/board", "quorate/internal/workflow/file"},
		"mcp": {"github.com/modelcontextprotocol/go-sdk/mcp"},
	}
	require.NoError(t, template.WatchSources())
	for _, function := range namesIn(t, "functions") {
		linked := harness.Must(exec.Command("go", "list", "-deps", "quorate/functions/"+function).Output())(t)
		assert.ElementsMatch(t, want[function], heavy.FindAllString(string(linked), -1), function)
		if slices.Contains([]string{"recordDecision", "quorumSnapshot", "claimSeat", "reassign"}, function) {
			assert.Empty(t, outbound.FindAllString(string(linked), -1), function)
		}
	}
}
