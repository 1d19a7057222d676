package harness

import (
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/identity"
)

// Group creates a group, or replaces its members.
func (a Actor) Group(id string, members ...string) {
	a.tb.Helper()
	Must(a.API.PutGroup(a.tb.Context(), id, append([]string{}, members...)))(a.tb)
}

// SetDisabled disables a person, or enables them again.
func (a Actor) SetDisabled(personID string, disabled bool) {
	a.tb.Helper()
	Must(a.API.PutPerson(a.tb.Context(), personID, api.PersonEdit{Disabled: &disabled}))(a.tb)
}

// Revoke revokes the key that another actor holds.
func (a Actor) Revoke(holder Actor) {
	a.tb.Helper()
	id, _ := identity.KeyID(holder.API.Credential)
	require.NoError(a.tb, a.API.RevokeKey(a.tb.Context(), id))
}
