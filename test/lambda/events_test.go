//go:build integration

package lambda_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"quorate/internal/api"
	"quorate/test/harness"
	"quorate/test/lambda"
	"quorate/test/lambda/template"
)

func deploy(t *testing.T) (*lambda.Stack, *harness.World) {
	t.Parallel()
	stack := lambda.Deploy(t)
	return stack, harness.NewWorld(t, stack.Admin)
}

func TestEachSampleEventDoesItsWork(t *testing.T) {
	stack, w := deploy(t)
	const id = "rate-limiting"
	w.Agents("ada", "bob", "cyd")
	invoke := func(function, credential string) []byte {
		return harness.Must(stack.Invoke(function, []byte(strings.ReplaceAll(read(t, "events", function+".json"), "CREDENTIAL", credential))))(t)
	}
	request := func(function string, as harness.Actor, status int) string {
		var response events.APIGatewayProxyResponse
		require.NoError(t, json.Unmarshal(invoke(function, as.API.Credential), &response))
		require.Equal(t, status, response.StatusCode, "%s: %s", function, response.Body)
		return response.Body
	}

	request("api", w.Actor, http.StatusCreated)
	assert.Empty(t, w.Tasks(api.TaskFilter{}))
	assert.JSONEq(t, `{"batchItemFailures": []}`, string(invoke("dispatch", "")))
	assert.Len(t, w.Tasks(api.TaskFilter{}), 1)

	request("claimSeat", w.Actor, http.StatusOK)
	assert.Contains(t, request("quorumSnapshot", w.Actor, http.StatusOK), `"required_count":2`)
	assert.Contains(t, request("mcp", w.Session(id, "bob").Actor, http.StatusOK), `"transition_applied":false`)
	request("recordDecision", w.Person("maya"), http.StatusCreated)
	assert.Equal(t, []string{"review > approval (quorum)"}, w.Moves(id))

	request("reassign", w.Actor, http.StatusOK)
	assert.Equal(t, "cyd", w.Task(id).Assignee)

	w.Session(id, "cyd")
	stack.Deliver()
	stack.Proxy.SetHook(refuseReadsOfRechecks) // So the request leaves the agent's tasks to the stream.
	w.DeleteAgent("cyd")
	stack.Proxy.SetHook(nil)
	require.NotContains(t, w.Endings(id), "cyd agent_instance_deleted")
	assert.JSONEq(t, `{"batchItemFailures": []}`, string(invoke("terminateSessions", "")))
	assert.Contains(t, w.Endings(id), "cyd agent_instance_deleted")

	assert.JSONEq(t, `{"Stuck": 1, "NeedAttention": 0}`, string(invoke("sweep", "")), "nobody can approve")

	assert.JSONEq(t, `{"batchItemFailures": []}`, string(invoke("notify", "")))
	assert.Contains(t, stack.Logs.String(), "the settings name no such receiver")
}

// published returns what notify has put on the bus, as a rule sees it.
func published(t *testing.T, stack *lambda.Stack) (all []map[string]any) {
	for _, call := range stack.Calls("notify") {
		var request struct {
			Entries []struct{ Source, DetailType, Detail string }
		}
		require.NoError(t, json.Unmarshal(call.Body, &request))
		for _, entry := range request.Entries {
			var detail map[string]any
			require.NoError(t, json.Unmarshal([]byte(entry.Detail), &detail))
			all = append(all, map[string]any{"source": entry.Source, "detail-type": entry.DetailType, "detail": detail})
		}
	}
	return all
}

func TestATasksEventsArePublishedAndMatchTheDocumentedRule(t *testing.T) {
	stack, w := deploy(t)
	stack.Configure("notify: [{type: eventbridge}]")
	w.Agents("ada", "security")
	id := w.Create(harness.At("review"), harness.Reviewers("security", "ada")).ID
	w.Unseat(id, "reviewer", "ada")
	w.Worker("security").Approve(id)
	stack.Deliver()
	stack.DeliverMessages()

	all := published(t, stack)
	kinds := func(pattern any) (kinds []any) {
		for _, event := range all {
			if template.Matches(pattern, event) {
				kinds = append(kinds, event["detail-type"])
			}
		}
		return kinds
	}
	assert.ElementsMatch(t, []any{"run_queued", "run_queued", "task_decision_recorded", "task_moved", "task_stuck", "session_ended"}, kinds(map[string]any{}))
	ids := map[any]bool{}
	for _, event := range all {
		ids[event["detail"].(map[string]any)["id"]] = true
	}
	assert.Len(t, ids, len(all))

	rules := map[string]struct {
		Properties struct {
			EventPattern any `yaml:"EventPattern"`
		} `yaml:"Properties"`
	}{}
	for _, block := range regexp.MustCompile("(?s)```yaml\n(Start.*?)```").FindAllStringSubmatch(read(t, "docs", "notifications.md"), -1) {
		require.NoError(t, yaml.Unmarshal([]byte(block[1]), rules))
	}
	assert.Equal(t, []any{"run_queued"}, kinds(rules["StartSecurityReviewer"].Properties.EventPattern))
}
