package api

import (
	"time"

	"quorate/internal/policy"
)

// Agent is a registered agent.
type Agent struct {
	ID        string        `json:"id"`
	Name      string        `json:"name"`
	CastAs    []policy.Role `json:"cast_as" enum:"reviewer,approver"`
	CreatedAt time.Time     `json:"created_at"`
}

// NewAgent registers an agent.
type NewAgent struct {
	ID     string        `json:"id"`
	Name   string        `json:"name,omitempty"`
	CastAs []policy.Role `json:"cast_as,omitempty" doc:"The roles that it may be cast in: reviewer, approver."`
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
