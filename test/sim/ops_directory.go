package sim

import (
	"slices"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/test/sim/audit"
)

// changeDirectory makes a request with the key of the one admin who is never locked out.
func (c *client) changeDirectory(kind audit.Kind, work func(identity.Caller) error) bool {
	return c.call(&audit.Request{Kind: kind}, c.keys[admin].Secret, func(caller *engine.Caller) error { return work(caller.Caller) })
}

// lockOut takes someone's access away in one of the three ways. It is often one who has just voted.
func (c *client) lockOut() {
	who := pick(c.dice, c.anyone(), c.recentVoter())
	switch {
	case who == admin || who.ID == "":
		c.readTask()
		return
	case c.chance(0.25):
		c.changeDirectory(audit.RevokeKey, func(caller identity.Caller) error { return c.Directory.RevokeKey(background, caller, c.keys[who].ID) })
	case who.Person:
		c.setDisabled(who, true)
	default:
		c.changeDirectory(audit.DeleteAgent, func(caller identity.Caller) error { return c.Directory.DeleteAgent(background, caller, who.ID) })
	}
	c.lockedOut = append(c.lockedOut, who)
	if c.chance(0.5) {
		c.restore()
	}
}

// restore gives access back to the one who has been without it longest.
func (c *client) restore() {
	if len(c.lockedOut) == 0 {
		c.readTask()
		return
	}
	who := c.lockedOut[0]
	if c.lockedOut = c.lockedOut[1:]; !c.register(who) {
		c.lockedOut = append(c.lockedOut, who)
	}
}

// register adds an agent or enables a person, and gives them a new key.
func (c *client) register(who policy.Participant) (hasKey bool) {
	in := api.NewKey{Role: api.AgentRole, Subject: who.ID}
	if who.Person {
		if in.Role = api.UserRole; slices.Contains(adminIDs, who.ID) {
			in.Role = api.AdminRole
		}
		c.setDisabled(who, false)
	} else {
		agent := api.NewAgent{ID: who.ID, CastAs: pick(c.dice, nil, []policy.Role{policy.Reviewer}, []policy.Role{policy.Reviewer, policy.Approver})}
		c.changeDirectory(audit.AddAgent, func(caller identity.Caller) error { return errorOf(c.Directory.AddAgent(background, caller, agent)) })
	}
	var key api.IssuedKey
	if hasKey = c.changeDirectory(audit.CreateKey, func(caller identity.Caller) (err error) {
		key, err = c.Directory.CreateKey(background, caller, in)
		return err
	}); hasKey {
		c.keys[who] = key
	}
	return hasKey
}

func (c *client) setDisabled(who policy.Participant, disabled bool) {
	c.changeDirectory(audit.PutPerson, func(caller identity.Caller) error {
		return errorOf(c.Directory.PutPerson(background, caller, who.ID, api.PersonEdit{Disabled: &disabled}))
	})
}

func (c *client) changeGroup() {
	id := pick(c.dice, groupIDs...)
	if c.chance(0.9) {
		c.putGroup(id)
		return
	}
	c.changeDirectory(audit.DeleteGroup, func(caller identity.Caller) error { return c.Directory.DeleteGroup(background, caller, id) })
}

func (c *client) putGroup(id string) {
	// Whoever voted last is the likeliest to leave, since that is when leaving matters.
	leaves := func(personID string) bool {
		return c.chance(0.35) || policy.Person(personID) == c.lastVoter && c.chance(0.8)
	}
	in := api.GroupEdit{Members: slices.DeleteFunc(slices.Clone(personIDs), leaves)}
	c.changeDirectory(audit.PutGroup, func(caller identity.Caller) error { return errorOf(c.Directory.PutGroup(background, caller, id, in)) })
}
