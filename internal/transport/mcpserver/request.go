package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/base/refusal"
)

const requestInstructions = "Quorate gets you an approval before you do something that needs one. Call " + api.RequestTool + ", and then " + api.ApprovalTool +
	" until there is an outcome. Go ahead only if it is released or overridden."

var requestTool = mcp.Tool{
	Name:  api.RequestTool,
	Title: "Ask for approval",
	Description: "Ask the people and agents that a workflow names to approve something. It answers at once with a task_id, which is not yet an approval. " +
		"Each call is a new request, so do not repeat one that is still open.",
	Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)},
	InputSchema: json.RawMessage(`{
		"type": "object",
		"properties": {
			"workflow_id": {"type": "string", "description": "The workflow that says who must approve."},
			"title": {"type": "string", "description": "What you want to do, in a line."},
			"description": {"type": "string", "description": "Exactly what, and why, in Markdown. It cannot be changed afterwards."},
			"revision": {"type": "string", "description": "What the approval is for, such as a commit's hash."}
		},
		"required": ["workflow_id", "title"],
		"additionalProperties": false
	}`),
}

var approvalTool = mcp.Tool{
	Name:  api.ApprovalTool,
	Title: "Read the answer to a request",
	Description: "Read the outcome of your own request, and the reasons. An empty outcome means that it is still open: call again. " +
		"Only released and overridden mean yes.",
	Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	InputSchema: json.RawMessage(`{
		"type": "object",
		"properties": {
			"task_id": {"type": "string", "description": "What request_approval answered with."},
			"wait_seconds": {"type": "integer", "minimum": 0, "description": "How long to wait for an outcome. The server waits 20 seconds at most."}
		},
		"required": ["task_id"],
		"additionalProperties": false
	}`),
}

func requestApproval(ctx context.Context, c call) (api.ApprovalState, error) {
	texts, err := c.textsAmong("workflow_id", "title", "description", "revision")
	if err != nil {
		return api.ApprovalState{}, err
	}
	if texts["workflow_id"] == "" {
		return api.ApprovalState{}, refusal.Invalid.Errorf("workflow_id is empty; name the workflow that says who must approve")
	}
	created, err := c.Engine.CreateTask(ctx, c.caller, api.NewTask{
		WorkflowID: new(texts["workflow_id"]), Title: texts["title"], Description: texts["description"], Handoff: api.Handoff{Revision: texts["revision"]},
	})
	return view.ApprovalState(created, nil), err
}

func getApproval(ctx context.Context, c call) (api.ApprovalState, error) {
	arguments, err := c.argumentsAmong("task_id", "wait_seconds")
	if err != nil {
		return api.ApprovalState{}, err
	}
	taskID, _ := arguments["task_id"].(string)
	seconds, isNumber := arguments["wait_seconds"].(float64)
	if taskID == "" || seconds < 0 || !isNumber && arguments["wait_seconds"] != nil {
		return api.ApprovalState{}, refusal.Invalid.Errorf("task_id must be text, and wait_seconds a number from 0")
	}
	return c.AwaitApproval(ctx, taskID, int(min(seconds, api.MaxWaitSeconds)))
}
