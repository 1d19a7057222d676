package identity

import (
	"context"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
)

// LoginHolder is a person or an agent that has a login on some forge.
type LoginHolder struct {
	policy.Participant
	Login, Email string
	Disabled     bool
}

// LoginHolders returns all who have a login under a name. Two may have the same.
func (d *Directory) LoginHolders(ctx context.Context, name string) (holders []LoginHolder, err error) {
	for after, more := "", true; more; {
		var people []*Person
		if people, more, err = d.Store.ListPeople(ctx, after, limits.MaxPageSize); err != nil {
			return nil, err
		}
		for _, person := range people {
			if after = person.ID; person.Logins[name] != "" {
				holders = append(holders, LoginHolder{policy.Person(person.ID), person.Logins[name], person.Email, person.Disabled})
			}
		}
	}
	for after, more := "", true; more; {
		var agents []*Agent
		if agents, more, err = d.Store.ListAgents(ctx, after, limits.MaxPageSize); err != nil {
			return nil, err
		}
		for _, agent := range agents {
			if after = agent.ID; agent.Exists() && agent.Logins[name] != "" {
				holders = append(holders, LoginHolder{Participant: policy.Agent(agent.ID), Login: agent.Logins[name]})
			}
		}
	}
	return holders, nil
}
