package identity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/identity"
)

func TestAKeyNamesItsIDAndMatchesItsOwnHashAlone(t *testing.T) {
	key, hash := identity.NewKey("id1")
	twin, _ := identity.NewKey("id1")

	id, isKey := identity.KeyID(key)
	assert.True(t, isKey)
	assert.Equal(t, "id1", id)
	assert.True(t, identity.KeyMatches(key, hash))
	assert.False(t, identity.KeyMatches(twin, hash))
	assert.False(t, identity.KeyMatches(key, nil))
}

func TestWhatCannotNameAKeyIsNotLookedUp(t *testing.T) {
	for _, credential := range []string{"", "id1_secret", "qk__secret", "qk_a#b_secret", "qk_\xff_secret", sign(t, secrets)} {
		_, isKey := identity.KeyID(credential)
		assert.False(t, isKey, "%q", credential)
	}
}
