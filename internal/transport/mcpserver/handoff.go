package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quorate/internal/api"
)

var handOffTool = mcp.Tool{
	Name:  api.HandOffTool,
	Title: "Hand off the work",
	Description: "Say, as the runner of this session's task, that your work is finished and may go on to the next step. " +
		"Do not call it if you object, are blocked, or have more to do. Calling again replaces what you said.",
	Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)},
	InputSchema: json.RawMessage(`{
		"type": "object",
		"properties": {
			"summary": {"type": "string", "description": "What you did, in Markdown, for the reviewers."},
			"url": {"type": "string", "description": "Where the work can be seen."},
			"revision": {"type": "string", "description": "Exactly what is to be reviewed, such as a commit's hash."}
		},
		"additionalProperties": false
	}`),
}

func handOff(ctx context.Context, c call) (api.HandedOff, error) {
	texts, err := c.textsAmong("summary", "url", "revision")
	if err != nil {
		return api.HandedOff{}, err
	}
	return c.Engine.HandOff(ctx, c.caller, c.caller.Grant.TaskID, api.Handoff{Summary: texts["summary"], URL: texts["url"], Revision: texts["revision"]})
}
