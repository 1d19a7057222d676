package store

import (
	"context"

	"quorate/internal/base/limits"
	"quorate/internal/engine"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
)

// castingCall is enough candidates that one is sure to be neither an author nor seated, if any is.
const castingCall = limits.MaxAuthors + limits.MaxSteps + 2*limits.MaxParticipants + 1

// Agents reads agents by id.
func (s *Store) Agents(ctx context.Context, ids ...string) (map[string]*engine.Agent, error) {
	keys := make([]table.Key, len(ids))
	for i, id := range ids {
		keys[i] = under(agentsPrefix, id)
	}
	found, err := getMany(ctx, s.items, keys, decodeAgent)
	agents := make(map[string]*engine.Agent, len(found))
	for _, agent := range found {
		agents[agent.ID] = agent
	}
	return agents, err
}

// ListAgents reads agents in order of id, deleted ones too.
func (s *Store) ListAgents(ctx context.Context, afterID string, limit int) ([]*engine.Agent, bool, error) {
	return page(ctx, s, agentsPrefix, afterID, limit, decodeAgent)
}

func decodeAgent(item table.Item) (*engine.Agent, error) {
	agent, err := decodeValue[engine.Agent](item)
	agent.Version = item.Version
	return &agent, err
}

// Candidates reads the oldest agents that may be cast in a role.
func (s *Store) Candidates(ctx context.Context, role policy.Role) ([]string, error) {
	ids, _, err := page(ctx, s, castPrefix(role), "", castingCall, func(item table.Item) (string, error) {
		return item.Sort[ordinalLength:], CheckFormat(item)
	})
	return ids, err
}

// PutAgent writes an agent with its entries among the candidates, and revokes keys in the same commit.
func (s *Store) PutAgent(ctx context.Context, agent *engine.Agent, revoke ...string) error {
	writes := []table.Write{putAgent(agent)}
	for _, role := range agent.CastAs {
		candidate := marker(under(castPrefix(role), ordinal(int64(agent.CreatedAt))+agent.ID))
		writes = append(writes, table.Write{Item: candidate, Delete: agent.Deleted})
	}
	for _, id := range revoke {
		writes = append(writes, deleteKey(id)...)
	}
	return s.commit(ctx, writes...)
}

func putAgent(agent *engine.Agent) table.Write {
	item := encode(under(agentsPrefix, agent.ID), agent)
	if agent.Ending {
		item.Signal = SignalAgent
	}
	return next(item, agent.Version)
}
