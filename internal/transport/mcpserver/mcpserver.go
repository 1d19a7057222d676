// Package mcpserver serves the engine to agents, as MCP tools over stateless HTTP.
package mcpserver

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/base/version"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/transport/web"
)

const instructions = "Quorate is the approval gate for one task. Call get_task_context to learn what is asked of you."

// Handler serves the MCP endpoint.
func Handler(service web.Service) http.Handler {
	office, kanban, requests := newServer(instructions), newServer(instructions), newServer(requestInstructions)
	for _, server := range []*mcp.Server{office, kanban} {
		addTool(service, server, contextTool, getContext)
		addTool(service, server, handOffTool, handOff)
	}
	addTool(service, office, decisionTool, recordDecision)
	addTool(service, requests, requestTool, requestApproval)
	addTool(service, requests, approvalTool, getApproval)

	transport := mcp.NewStreamableHTTPHandler(func(r *http.Request) *mcp.Server {
		switch web.RequestOf(r.Context()).Caller.Kind() {
		case identity.AgentKey:
			return requests
		case identity.KanbanToken:
			return kanban
		default:
			return office
		}
	}, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, MaxRequestBodyBytes: limits.MaxRequestBytes,
		// The local server checks the Host of every route, and knows its public name.
		DisableLocalhostProtection: true,
	})

	return service.Protect(func(w http.ResponseWriter, r *http.Request) {
		// No person's key opens this, since a model that held one could speak as that person.
		if err := identity.ToolUsers.Check(web.RequestOf(r.Context()).Caller.Caller, "use MCP"); err != nil {
			service.Fail(w, r, err)
			return
		}
		transport.ServeHTTP(w, r)
	})
}

func newServer(instructions string) *mcp.Server {
	return mcp.NewServer(&mcp.Implementation{Name: "quorate", Title: "Quorate", Version: version.String()}, &mcp.ServerOptions{
		Instructions: instructions,
		// With list changes on offer, a client could hold a function open to listen for them.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{ListChanged: false}},
		// The tools and the instructions depend on the caller's credential.
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" },
	})
}

// call is one use of a tool.
type call struct {
	web.Service
	caller    *engine.Caller
	arguments json.RawMessage
}

// argumentsAmong returns the call's arguments, and refuses any that has another name.
func (c call) argumentsAmong(names ...string) (map[string]any, error) {
	var sent any
	if err := web.DecodeJSON(c.arguments, &sent); err != nil && len(c.arguments) > 0 {
		return nil, refusal.Invalid.Errorf("in the arguments, %.300s", err)
	}
	arguments, isObject := sent.(map[string]any)
	if sent != nil && !isObject {
		return nil, refusal.Invalid.Errorf("the arguments must be an object with %s", strings.Join(names, " and "))
	}
	for name := range arguments {
		if !slices.Contains(names, name) {
			return nil, refusal.Invalid.Errorf("unknown argument %.128q; this tool takes %s alone", name, strings.Join(names, " and "))
		}
	}
	return arguments, nil
}

// textsAmong is argumentsAmong for a tool whose arguments are all text.
func (c call) textsAmong(names ...string) (map[string]string, error) {
	arguments, err := c.argumentsAmong(names...)
	texts := map[string]string{}
	for name, value := range arguments {
		text, isText := value.(string)
		if texts[name] = text; !isText && value != nil {
			return nil, refusal.Invalid.Errorf("%s must be text", name)
		}
	}
	return texts, err
}

// remarker is a result that adds a note as a second block of text, for the clients that show only text.
type remarker interface{ remark() string }

// addTool bypasses the SDK's own validation, which would refuse in the wrong order, and would leak error text.
func addTool[Out any](service web.Service, server *mcp.Server, tool mcp.Tool, run func(context.Context, call) (Out, error)) {
	// A requirement can hold others, and the library describes no type that holds itself.
	schema, err := jsonschema.For[Out](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[api.Requirement](): {Type: "object"}}})
	if err != nil {
		panic(err)
	}
	tool.OutputSchema = schema
	server.AddTool(&tool, func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		// The SDK detaches a tool from its request's deadline.
		ctx, cancel := context.WithTimeout(ctx, web.RequestTime)
		defer cancel()
		out, err := run(ctx, call{service, web.RequestOf(ctx).Caller, req.Params.Arguments})
		var encoded json.RawMessage
		if err == nil {
			encoded, err = json.Marshal(out)
		}
		if err != nil {
			refused := service.Refusal(ctx, err)
			return &mcp.CallToolResult{IsError: true, Content: text(string(refused.Code) + ": " + refused.Message)}, nil
		}
		remark := ""
		if result, remarks := any(out).(remarker); remarks {
			remark = result.remark()
		}
		return &mcp.CallToolResult{StructuredContent: encoded, Content: text(asText(encoded), remark)}, nil
	})
}

// maxTextBytes keeps a reply within Lambda's 6 MB. Its two copies of a result, escaped again and again, can take six times the result's size.
const maxTextBytes = 768 << 10

func asText(result json.RawMessage) string {
	if len(result) > maxTextBytes {
		return "The result is too large to repeat as text. All of it is in structuredContent."
	}
	return string(result)
}

func text(blocks ...string) (content []mcp.Content) {
	for _, block := range blocks {
		if block != "" {
			content = append(content, &mcp.TextContent{Text: block})
		}
	}
	return content
}
