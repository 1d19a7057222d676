package api

// Requirement is where one of a gate's requirements stands.
type Requirement struct {
	Name          string           `json:"name"`
	State         RequirementState `json:"state" enum:"met,pending,skipped,unmeetable"`
	RequiredCount int              `json:"required_count" doc:"Of approvals, or of parts where it has them."`
	ReceivedCount int              `json:"received_count"`
	ApprovedBy    []string         `json:"approved_by"`
	MayApprove    Panel            `json:"may_approve" doc:"Those who may, whether or not they have."`
	Escalated     bool             `json:"escalated,omitempty"`
	Why           string           `json:"why" doc:"Why it applies, was skipped or cannot be met."`
	AllOf         []Requirement    `json:"all_of,omitempty"`
	AnyOf         []Requirement    `json:"any_of,omitempty"`
}

// RequirementState sums up a requirement in one word.
type RequirementState string

// A requirement that is unmeetable leaves its task stuck, unless another can stand in for it.
const (
	Met        RequirementState = "met"
	Pending    RequirementState = "pending"
	Skipped    RequirementState = "skipped"
	Unmeetable RequirementState = "unmeetable"
)

// Panel names agents, people and groups.
type Panel struct {
	Agents []string `json:"agents,omitempty"`
	People []string `json:"people,omitempty"`
	Groups []string `json:"groups,omitempty"`
}
