package identity

import (
	"cmp"
	"context"
	"slices"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/audit"
	"quorate/internal/base/environment"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Agent is the record of an agent, which outlives its deletion. Format 1 also used the numbers 9 and 10.
type Agent struct {
	Version   int64         `cbor:"-"`
	ID        string        `cbor:"1,keyasint"`
	Name      string        `cbor:"2,keyasint"`
	CastAs    []policy.Role `cbor:"3,keyasint,omitempty"`
	CreatedAt task.Instant  `cbor:"4,keyasint"`
	// Registration is the id of the request that registered it.
	Registration string `cbor:"5,keyasint"`
	// Successor means that a deleted agent had this id before.
	Successor bool `cbor:"6,keyasint,omitempty"`
	// KeyIDs are here so that one commit can delete the agent and all of its keys.
	KeyIDs  []string          `cbor:"7,keyasint,omitempty"`
	Deleted bool              `cbor:"8,keyasint,omitempty"`
	Logins  map[string]string `cbor:"11,keyasint,omitempty"`
}

// Exists reports whether the record, which may be nil, is that of a registered agent.
func (a *Agent) Exists() bool { return a != nil && !a.Deleted }

// Standing returns what the rules need to know of an agent, whose record may be nil.
func (a *Agent) Standing() task.Standing {
	switch {
	case a == nil:
		return task.Standing{Presence: task.Unknown}
	case a.Deleted:
		return task.Standing{Presence: task.Deleted}
	case a.Successor:
		return task.Standing{CastAs: a.CastAs, Since: a.CreatedAt}
	default:
		return task.Standing{CastAs: a.CastAs}
	}
}

func (a *Agent) view() api.Agent {
	return api.Agent{ID: a.ID, Name: a.Name, CastAs: append([]policy.Role{}, a.CastAs...), Logins: a.Logins, CreatedAt: a.CreatedAt.Time()}
}

// AddAgent registers an agent. Tasks that wait for one of its id go on.
func (d *Directory) AddAgent(ctx context.Context, caller Caller, in api.NewAgent) (api.Agent, error) {
	name := cmp.Or(in.Name, in.ID)
	if err := cmp.Or(Admins.Check(caller, "register an agent"), limits.CheckID("id", in.ID), limits.CheckTitle("name", name), checkLogins(in.Logins)); err != nil {
		return api.Agent{}, err
	}
	agent := &Agent{ID: in.ID, Name: name, Logins: in.Logins, Registration: environment.NewID(d.Environment)}
	for _, role := range in.CastAs {
		if !role.Decides() {
			return api.Agent{}, refusal.Invalid.Errorf("cast_as may hold reviewer and approver, not %.40q", role)
		}
		if !slices.Contains(agent.CastAs, role) {
			agent.CastAs = append(agent.CastAs, role)
		}
	}

	entry := d.Request(caller).Did(audit.AgentAdded, api.AuditDetails{ID: in.ID, Name: name, CastAs: agent.CastAs, Logins: in.Logins})
	err := d.update(ctx, func() (Update, error) {
		switch prior, err := d.agent(ctx, in.ID); {
		case err != nil:
			return Update{}, err
		case prior == nil:
			agent.Version = 1
		case prior.Registration == agent.Registration:
			return Update{}, nil
		case !prior.Deleted:
			return Update{}, refusal.Conflict.Errorf("agent %q exists; choose another id, or remove that agent first", in.ID)
		default:
			agent.Version, agent.Successor = prior.Version+1, true
		}
		agent.CreatedAt = d.now()
		return Update{Agent: agent, Audit: entry, Recheck: d.recheckOf(policy.Agent(in.ID), agent.Successor)}, nil
	})
	return agent.view(), err
}

// Agents lists the registered agents.
func (d *Directory) Agents(ctx context.Context, caller Caller, page api.Page) (api.AgentList, error) {
	if err := Readers.Check(caller, "list agents"); err != nil {
		return api.AgentList{}, err
	}
	agents, more, err := paging.Fill("agents", page, func(after string, n int) ([]paging.Row[api.Agent], bool, error) {
		found, more, err := d.Store.ListAgents(ctx, after, n)
		return paging.RowsOf(found, func(agent *Agent) (string, *api.Agent) {
			if agent.Deleted {
				return agent.ID, nil
			}
			return agent.ID, new(agent.view())
		}), more, err
	})
	return api.AgentList{Agents: agents, More: more}, err
}

// DeleteAgent ends an agent's access at once, and sets off the ending of its sessions and runs on open tasks.
func (d *Directory) DeleteAgent(ctx context.Context, caller Caller, id string) error {
	if err := Admins.Check(caller, "delete an agent"); err != nil {
		return err
	}
	absent := errNoAgent(id)
	if limits.CheckID("id", id) != nil {
		return absent
	}
	registration, request := "", d.Request(caller)
	return d.update(ctx, func() (Update, error) {
		agent, err := d.agent(ctx, id)
		if err != nil || !agent.Exists() || cmp.Or(registration, agent.Registration) != agent.Registration {
			return Update{}, cmp.Or(err, absent)
		}
		// From here on, finding this agent gone means that an earlier attempt, whose answer was lost, succeeded.
		absent, registration = nil, agent.Registration
		update := Update{Agent: agent, Recheck: d.recheckOf(policy.Agent(id), true), Audit: request.Did(audit.AgentDeleted, api.AuditDetails{ID: id, Removed: agent.KeyIDs})}
		for _, keyID := range agent.KeyIDs {
			key, err := d.Store.Key(ctx, keyID)
			if err != nil {
				return Update{}, err
			}
			// One that has just been revoked has changed the agent too, so this commit will lose.
			if key != nil {
				key.RevokedAt, update.RevokeKeys = request.At, append(update.RevokeKeys, key)
			}
		}
		agent.Version, agent.Deleted, agent.KeyIDs = agent.Version+1, true, nil
		return update, nil
	})
}

// RequireAgent refuses an id that is no registered agent's.
func (d *Directory) RequireAgent(ctx context.Context, id string) error {
	if limits.CheckID("id", id) != nil {
		return errNoAgent(id)
	}
	if agent, err := d.agent(ctx, id); err != nil || !agent.Exists() {
		return cmp.Or(err, errNoAgent(id))
	}
	return nil
}

func errNoAgent(id string) error {
	return refusal.NotFound.Errorf("there is no agent %.128q; list the agents to find its id", id)
}

func (d *Directory) agent(ctx context.Context, id string) (*Agent, error) {
	records, err := d.Store.Records(ctx, []string{id}, nil, false)
	return records.Agents[id], err
}

func (d *Directory) recheckOf(p policy.Participant, loss bool) *Recheck {
	recheck := NewRecheck(d.Environment, task.With(p))
	recheck.Loss = loss
	return recheck
}
