package rest

import (
	"context"
	"net/http"

	"quorate/internal/api"
	"quorate/internal/engine"
)

func agents(r *Router) {
	handle(r, op{"POST /agents", "addAgent", "Register an agent", http.StatusCreated},
		func(ctx context.Context, caller *engine.Caller, in *withBody[api.NewAgent]) (api.AgentReply, error) {
			agent, err := r.Directory.AddAgent(ctx, caller.Caller, in.Body)
			return api.AgentReply{Agent: agent}, err
		})
	handle(r, op{"GET /agents", "listAgents", "List agents", http.StatusOK},
		func(ctx context.Context, caller *engine.Caller, in *api.Page) (api.AgentList, error) {
			return r.Directory.Agents(ctx, caller.Caller, *in)
		})
	handleQuietly(r, op{"DELETE /agents/{id}", "deleteAgent", "Delete an agent, its keys and its sessions", http.StatusNoContent},
		func(ctx context.Context, caller *engine.Caller, in *ByID) error {
			return r.Directory.DeleteAgent(ctx, caller.Caller, in.ID)
		})
}
