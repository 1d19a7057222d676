package engine

import (
	"cmp"
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
)

// AddAgent registers an agent.
func (e *Engine) AddAgent(ctx context.Context, caller *Caller, in api.NewAgent) (api.Agent, error) {
	name := cmp.Or(in.Name, in.ID)
	if err := cmp.Or(identity.Admins.Check(caller.Caller, "register an agent"), limits.CheckID("id", in.ID), limits.CheckTitle("name", name)); err != nil {
		return api.Agent{}, err
	}
	agent := &Agent{ID: in.ID, Name: name, CreatedAt: e.now(), Registration: e.newID()}
	for _, role := range in.CastAs {
		if !role.Decides() {
			return api.Agent{}, refusal.Invalid.Errorf("cast_as may hold reviewer and approver, not %.40q", role)
		}
		if !slices.Contains(agent.CastAs, role) {
			agent.CastAs = append(agent.CastAs, role)
		}
	}

	err := e.retry(ctx, func() error {
		agents, err := e.store.Agents(ctx, in.ID)
		switch prior := agents[in.ID]; {
		case err != nil:
			return err
		case prior == nil:
			agent.Version = 1
		case prior.Registration == agent.Registration:
			return nil
		case !prior.Deleted:
			return refusal.Conflict.Errorf("agent %q exists; choose another id, or remove that agent first", in.ID)
		case prior.Ending:
			return refusal.Conflict.Errorf("the deleted agent %q still has sessions that are being ended; try again shortly", in.ID)
		default:
			agent.Version, agent.Successor = prior.Version+1, true
		}
		return e.store.PutAgent(ctx, agent)
	})
	return agent.view(), err
}

// Agents lists the registered agents.
func (e *Engine) Agents(ctx context.Context, caller *Caller, page api.Page) (api.AgentList, error) {
	if err := identity.Readers.Check(caller.Caller, "list agents"); err != nil {
		return api.AgentList{}, err
	}
	agents, more, err := fillPage("agents", page, func(after string, n int) ([]row[api.Agent], bool, error) {
		found, more, err := e.store.ListAgents(ctx, after, n)
		return rowsOf(found, func(agent *Agent) (string, *api.Agent) {
			if agent.Deleted {
				return agent.ID, nil
			}
			return agent.ID, new(agent.view())
		}), more, err
	})
	return api.AgentList{Agents: agents, More: more}, err
}

// DeleteAgent revokes an agent's keys at once, and sets off the ending of its sessions on every task.
func (e *Engine) DeleteAgent(ctx context.Context, caller *Caller, id string) error {
	if err := identity.Admins.Check(caller.Caller, "delete an agent"); err != nil {
		return err
	}
	tried := false
	err := e.retry(ctx, func() error {
		agents, err := e.registered(ctx, policy.Agent(id))
		switch {
		case refusal.Invalid.Is(err) && tried:
			return nil
		case refusal.Invalid.Is(err):
			return refusal.NotFound.Errorf("there is no agent %.128q; list the agents to find its id", id)
		case err != nil:
			return err
		}
		agent, keys := agents[id], agents[id].KeyIDs
		agent.Version++
		agent.Deleted, agent.Ending, agent.KeyIDs, tried = true, true, nil, true
		return e.store.PutAgent(ctx, agent, keys...)
	})
	if err != nil {
		return err
	}
	// Most agents need just this first batch, and their id is then free again at once.
	if err := e.EndAgentSessions(ctx, id); err != nil {
		e.observer.Deferred(ctx, "end a deleted agent's sessions", err)
	}
	return nil
}

// registered returns the agents among the participants, and refuses one that does not exist.
func (e *Engine) registered(ctx context.Context, participants ...policy.Participant) (map[string]*Agent, error) {
	var ids []string
	for _, p := range participants {
		if p.Person {
			continue
		}
		if err := limits.CheckID("the agent's id", p.ID); err != nil {
			return nil, err
		}
		ids = append(ids, p.ID)
	}
	agents, err := e.store.Agents(ctx, ids...)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !agents[id].exists() {
			return nil, refusal.Invalid.Errorf("there is no agent %q; register it first, with quorate agent add", id)
		}
	}
	return agents, nil
}

func (a *Agent) exists() bool { return a != nil && !a.Deleted }

func (a *Agent) view() api.Agent {
	return api.Agent{ID: a.ID, Name: a.Name, CastAs: append([]policy.Role{}, a.CastAs...), CreatedAt: a.CreatedAt.Time()}
}
