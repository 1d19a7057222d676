package harness

import (
	"context"
	"encoding/json"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/policy"
)

// The tools' names, as agents know them.
const (
	DecisionTool = "record_step_decision_kandev"
	ContextTool  = "get_task_context"
)

// Vote is the decision tool's result.
type Vote struct {
	Decision          string      `json:"decision"`
	Role              policy.Role `json:"role"`
	StepID            string      `json:"step_id"`
	DecisionID        string      `json:"decision_id"`
	DecidedAt         time.Time   `json:"decided_at"`
	TransitionApplied bool        `json:"transition_applied"`
	Guards            []api.Guard `json:"guards"`
	// Note is the second block of text, which a verdict that is not counted has.
	Note string `json:"-"`
}

// Vote records a verdict over MCP.
func (a Actor) Vote(decision, reason string) (vote Vote) {
	a.tb.Helper()
	result := a.TryVote(decision, reason)
	a.decode(result, &vote)
	vote.Note = Text(&mcp.CallToolResult{Content: result.Content[1:]})
	return vote
}

// TryVote calls the decision tool, and returns its raw result, which may be a refusal.
func (a Actor) TryVote(decision, reason string) *mcp.CallToolResult {
	a.tb.Helper()
	return Must(a.CallTool(a.tb.Context(), DecisionTool, map[string]any{"decision": decision, "reason": reason}))(a.tb)
}

// TaskContext reads the token's task over MCP.
func (a Actor) TaskContext() (taskContext api.TaskContext) {
	a.tb.Helper()
	a.decode(Must(a.CallTool(a.tb.Context(), ContextTool, nil))(a.tb), &taskContext)
	return taskContext
}

func (a Actor) decode(result *mcp.CallToolResult, into any) {
	a.tb.Helper()
	require.False(a.tb, result.IsError, Text(result))
	require.NoError(a.tb, json.Unmarshal(Must(json.Marshal(result.StructuredContent))(a.tb), into))
}

// CallTool connects, calls a tool, and hangs up.
func (a Actor) CallTool(ctx context.Context, name string, arguments any) (*mcp.CallToolResult, error) {
	session, err := a.Connect(ctx)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	return session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: arguments})
}

// Connect connects the official MCP client. The caller closes the session.
func (a Actor) Connect(ctx context.Context) (*mcp.ClientSession, error) {
	return a.API.ConnectMCP(ctx, a.API.URL+"/mcp")
}

// Text joins a result's blocks of text. A refusal's reads "code: message".
func Text(result *mcp.CallToolResult) string { return client.ToolText(result) }
