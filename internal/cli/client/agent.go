package client

import (
	"context"
	"net/http"

	"quorate/internal/api"
)

// AddAgent registers an agent.
func (c Client) AddAgent(ctx context.Context, in api.NewAgent) (api.Agent, error) {
	reply, err := call[api.AgentReply](ctx, c, http.MethodPost, "/agents", in)
	return reply.Agent, err
}

// Agents reads a page of agents.
func (c Client) Agents(ctx context.Context, page api.Page) (api.AgentList, error) {
	return call[api.AgentList](ctx, c, http.MethodGet, "/agents"+query(page), nil)
}

// DeleteAgent deletes an agent.
func (c Client) DeleteAgent(ctx context.Context, id string) error {
	_, err := call[struct{}](ctx, c, http.MethodDelete, path("agents", id), nil)
	return err
}
