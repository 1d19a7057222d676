package limits_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/test/binary"
	"quorate/test/harness"
)

// memoryCap is how far the server's peak may rise. Most of it is for the race detector; any of these bodies, taken at its word, needs gigabytes.
const memoryCap = 512 << 20

func TestBodiesBuiltToExhaustMemoryAreRefusedWithinACap(t *testing.T) {
	t.Parallel()
	server := binary.Shell{}.Serve(t)
	w := harness.NewWorld(t, server.Admin)
	w.Agent("ada")
	task := w.Create(harness.At("review"), harness.Reviewers("ada")).ID
	agent := w.Session(task, "ada").Actor
	atRest := peakMemory(t, server)

	for path, caller := range map[string]harness.Actor{api.Prefix + "/tasks": w.Actor, api.Prefix + "/workflows": w.Actor, "/mcp": agent} {
		answer := sendEndlessly(t, caller, path)
		assert.Equal(t, http.StatusRequestEntityTooLarge, answer.Status, path)
		assert.Regexp(t, "1 MiB|1048576 bytes", answer.Body, path)
	}

	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for _, value := range []string{nested(9000), nested(500_000), strings.Repeat(`{"a":`, 200_000), "[" + strings.Repeat("0,", 100_000) + "0]"} {
		assert.Equal(t, http.StatusBadRequest, w.Send(http.MethodPost, "/tasks", `{"title": "t", "reviewers": `+value+`}`).Status)
		call := strings.Replace(toolCall(harness.DecisionTool, object{"decision": "approved", "reason": "VALUE"}), `"VALUE"`, value, 1)
		answer := callMCP(t, agent, strings.NewReader(call))
		assert.True(t, answer.Status == http.StatusBadRequest || strings.Contains(answer.Body, `"isError":true`), "%d %.200s", answer.Status, answer.Body)
	}

	laughs := "a0: &a0 [x, x]\n"
	for i := 1; i < 12; i++ {
		laughs += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	for _, file := range []string{laughs + "id: w\nsteps: *a11", "steps: &s [*s]", nested(9000), nested(130_000), strings.Repeat("- ", 130_000)} {
		answer := w.Send(http.MethodPost, "/workflows", file)
		assert.Contains(t, []refusal.Code{refusal.Invalid, refusal.TooLarge}, answer.Refusal().Code, "%.200s", answer.Body)
	}

	rise := peakMemory(t, server) - atRest
	t.Logf("the peak rose by %d MiB from %d MiB", rise>>20, atRest>>20)
	assert.Less(t, rise, memoryCap)
	assert.True(t, agent.Approve(task).TransitionApplied, "the server still works")
}

// sendEndlessly sends a body that states no length and never ends, so an answer shows that the server did not wait for all of it.
func sendEndlessly(t *testing.T, caller harness.Actor, path string) harness.Response {
	t.Helper()
	host := strings.TrimPrefix(caller.API.URL, "http://")
	conn := harness.Must(net.Dial("tcp", host))(t)
	defer conn.Close()
	require.NoError(t, conn.SetDeadline(time.Now().Add(harness.Patience)))
	go func() {
		// The server hangs up part of the way through.
		_, _ = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\n"+
			"Accept: application/json, text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s",
			path, host, caller.API.Credential, 1<<40, strings.Repeat(" ", 2*limits.MaxRequestBytes))
	}()

	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	return harness.Response{Status: response.StatusCode, Body: string(harness.Must(io.ReadAll(response.Body))(t))}
}

func peakMemory(t *testing.T, server *binary.Server) int {
	t.Helper()
	_, peak, _ := strings.Cut(string(harness.Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", server.PID())))(t)), "VmHWM:")
	var kilobytes int
	harness.Must(fmt.Sscan(peak, &kilobytes))(t)
	return kilobytes << 10
}
