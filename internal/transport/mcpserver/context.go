package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quorate/internal/api"
)

var contextTool = mcp.Tool{
	Name:  api.ContextTool,
	Title: "Read the task",
	Description: "Read this session's task: its step and prompt, your roles, the handoff that is under review, " +
		"the feedback that sent it back, and who is still awaited. An approval counts only for work that you have read with this tool, or were given with your turn.",
	Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	InputSchema: json.RawMessage(`{"type": "object", "properties": {}}`),
}

func getContext(ctx context.Context, c call) (api.TaskContext, error) {
	return c.Engine.TaskContext(ctx, c.caller)
}
