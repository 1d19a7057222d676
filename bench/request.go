package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

// request is an HTTP request that is ready to send again and again.
type request struct {
	client.Client
	method, path string
	body         []byte
}

func (r request) header() http.Header {
	return http.Header{
		"Authorization": {"Bearer " + r.Credential}, "Content-Type": {"application/json"},
		"Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2025-11-25"},
	}
}

func (r request) do() *http.Response {
	req := must(http.NewRequestWithContext(context.Background(), r.method, r.URL+r.path, bytes.NewReader(r.body)))
	req.Header = r.header()
	return must(r.HTTP.Do(req))
}

// send reads the whole answer, and decodes none of it.
func (r request) send() {
	resp := r.do()
	defer resp.Body.Close()
	// A tool's refusal has status 200, so its answer has to be looked at.
	if resp.StatusCode >= http.StatusBadRequest || r.path == "/mcp" && bytes.Contains(r.body, []byte("tools/call")) {
		answer := string(must(io.ReadAll(resp.Body)))
		if resp.StatusCode >= http.StatusBadRequest || !strings.Contains(answer, `"structuredContent"`) {
			panic(fmt.Sprintf("%s %s: %s %s", r.method, r.path, resp.Status, answer))
		}
	}
	must(io.Copy(io.Discard, resp.Body))
}

// always is the operation of sending the request, for any client.
func (r request) always(int) func() { return r.send }

// rest makes a request to a route, such as "GET /tasks".
func rest(c client.Client, route, body string) request {
	method, path, _ := strings.Cut(route, " ")
	return request{c, method, api.Prefix + path, []byte(body)}
}

func tool(c client.Client, name, arguments string) request {
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, name, arguments)
	return request{c, http.MethodPost, "/mcp", []byte(body)}
}

// connectOverMCP sends what an MCP client does before its first tool call.
func connectOverMCP(c client.Client) {
	for _, message := range []string{
		`"id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`,
		`"method":"notifications/initialized"`,
		`"id":2,"method":"tools/list"`,
	} {
		request{c, http.MethodPost, "/mcp", []byte(`{"jsonrpc":"2.0",` + message + "}")}.send()
	}
}
