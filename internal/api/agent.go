package api

import (
	"time"

	"quorate/internal/policy"
)

// Agent is a registered agent.
type Agent struct {
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	CastAs    []policy.Role     `json:"cast_as" enum:"reviewer,approver"`
	Logins    map[string]string `json:"logins,omitempty"`
	CreatedAt time.Time         `json:"created_at"`
}

// NewAgent registers an agent.
type NewAgent struct {
	ID     string            `json:"id"`
	Name   string            `json:"name,omitempty"`
	CastAs []policy.Role     `json:"cast_as,omitempty" doc:"The roles that it may be cast in: reviewer, approver."`
	Logins map[string]string `json:"logins,omitempty" doc:"Its login on each forge, by the forge's name."`
}

// AgentReply carries one agent.
type AgentReply struct {
	Agent Agent `json:"agent"`
}

// AgentList is a page of agents, by id.
type AgentList struct {
	Agents []Agent `json:"agents"`
	More
}

// Items implements List.
func (l AgentList) Items() []Agent { return l.Agents }
