package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quorate/internal/api"
)

var contextTool = mcp.Tool{
	Name:  "get_task_context",
	Title: "Read the task",
	Description: "Read this session's task: its step and prompt, your roles, the handoff that is under review, " +
		"the feedback that sent it back, and who is still awaited.",
	Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	InputSchema: json.RawMessage(`{"type": "object", "properties": {}}`),
}

func getContext(ctx context.Context, c call) (api.TaskContext, string, error) {
	taskContext, err := c.engine.TaskContext(ctx, c.caller)
	return taskContext, "", err
}
