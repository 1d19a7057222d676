package store

import (
	"context"

	"quorate/internal/base/limits"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
)

// maxCandidates is enough candidates that one is sure to be neither an author nor seated, if any is.
const maxCandidates = limits.MaxAuthors + limits.MaxSteps + 2*limits.MaxParticipants + 1

// ListAgents reads agents in order of id, deleted ones too.
func (s *Store) ListAgents(ctx context.Context, afterID string, limit int) ([]*identity.Agent, bool, error) {
	return page(ctx, s, agentsPrefix, afterID, limit, decodeAgent)
}

func decodeAgent(item table.Item) (*identity.Agent, error) {
	agent, err := decodeValue[identity.Agent](item)
	agent.Version = item.Version
	return &agent, err
}

// Candidates reads the oldest agents that may be cast in a role.
func (s *Store) Candidates(ctx context.Context, role policy.Role) ([]string, error) {
	ids, _, err := page(ctx, s, castPrefix(role), "", maxCandidates, func(item table.Item) (string, error) {
		return item.Sort[ordinalLength:], CheckFormat(item)
	})
	return ids, err
}

// agentWrites keeps an agent's entries among the candidates in step with it.
func agentWrites(agent *identity.Agent) []table.Write {
	writes := []table.Write{next(encode(under(agentsPrefix, agent.ID), agent), agent.Version)}
	for _, role := range agent.CastAs {
		candidate := marker(under(castPrefix(role), ordinal(int64(agent.CreatedAt))+agent.ID))
		writes = append(writes, table.Write{Item: candidate, Delete: agent.Deleted})
	}
	return writes
}
