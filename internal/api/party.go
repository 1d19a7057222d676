package api

import (
	"encoding/json"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// Party names an agent or a person, by exactly one of its fields.
type Party struct {
	AgentID string `json:"agent_profile_id,omitempty"`
	UserID  string `json:"user_id,omitempty"`
}

// PartyOf spells a participant for the wire.
func PartyOf(p policy.Participant) Party {
	if p.Person {
		return Party{UserID: p.ID}
	}
	return Party{AgentID: p.ID}
}

// Participant returns whom the party names.
func (p Party) Participant() (policy.Participant, error) {
	switch {
	case (p.AgentID == "") == (p.UserID == ""):
		return policy.Participant{}, refusal.Invalid.Errorf("give exactly one of agent_profile_id and user_id")
	case p.UserID != "":
		return policy.Person(p.UserID), limits.CheckID("user_id", p.UserID)
	default:
		return policy.Agent(p.AgentID), limits.CheckID("agent_profile_id", p.AgentID)
	}
}

// Nominee is a Party that may also be written as a bare agent id.
type Nominee Party

// UnmarshalJSON accepts both spellings.
func (n *Nominee) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &n.AgentID) == nil {
		return nil
	}
	return json.Unmarshal(data, (*Party)(n))
}

// TypeOf returns "agent" or "user".
func TypeOf(p policy.Participant) string {
	if p.Person {
		return "user"
	}
	return "agent"
}
