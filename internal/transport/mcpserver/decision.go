package mcpserver

import (
	"context"
	"encoding/json"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

var decisionTool = mcp.Tool{
	Name:  api.DecisionTool,
	Title: "Record a verdict",
	Description: "Record your verdict on this session's task, as its reviewer or approver. A rejection sends the task back, " +
		"and its author reads your reason. Calling again replaces your verdict. If transition_applied is true, the task has left this step.",
	Annotations: &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)},
	InputSchema: json.RawMessage(`{
		"type": "object",
		"properties": {
			"decision": {"type": "string", "enum": ["approved", "rejected"], "description": "Your verdict."},
			"reason": {"type": "string", "minLength": 1, "description": "What the verdict rests on, in Markdown. For a rejection, what must change."}
		},
		"required": ["decision", "reason"],
		"additionalProperties": false
	}`),
}

// decisionResult has the fields of the tool's contract, and a note if the verdict is not counted.
type decisionResult struct {
	Decision          string      `json:"decision"`
	Role              policy.Role `json:"role"`
	StepID            string      `json:"step_id"`
	DecisionID        string      `json:"decision_id"`
	DecidedAt         time.Time   `json:"decided_at"`
	TransitionApplied bool        `json:"transition_applied"`
	Guards            []api.Guard `json:"guards"`
	Note              string      `json:"note,omitempty"`
}

func (r decisionResult) remark() string { return r.Note }

func recordDecision(ctx context.Context, c call) (decisionResult, error) {
	arguments, err := c.argumentsAmong("decision", "reason")
	if err != nil {
		return decisionResult{}, err
	}
	// An argument that is not text counts as missing, and is refused in its turn.
	word, _ := arguments["decision"].(string)
	reason, _ := arguments["reason"].(string)

	recorded, err := c.Engine.Record(ctx, c.caller, c.caller.Grant.TaskID, task.ApproveOrReject(word, reason))
	d := recorded.Decision
	return decisionResult{d.Decision, d.Role, d.StepID, d.ID, d.CreatedAt, recorded.TransitionApplied, recorded.Guards, recorded.Note}, err
}
