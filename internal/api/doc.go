// Package api is the public vocabulary: the requests and answers
// that the engine speaks and that REST, MCP and the command line carry.
// The OpenAPI document is derived from these types.
package api

// Prefix is the path below which the REST routes live.
const Prefix = "/api/v1/office"

// The names of the MCP tools.
const (
	DecisionTool = "record_step_decision_kandev"
	ContextTool  = "get_task_context"
	HandOffTool  = "hand_off"
	RequestTool  = "request_approval"
	ApprovalTool = "get_approval"
)
