package identity_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/environment"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/storage/store"
	"quorate/test/sim/memtable"
)

// racingStore is the real store, with the two races that DynamoDB allows put under a test's control.
type racingStore struct {
	*store.Store
	// staleKeys, unless it is nil, is what the list of keys still shows of a commit that is half visible.
	staleKeys []*identity.Key
	// meanwhile runs once, between the next request's reads and its commit.
	meanwhile func()
}

func (s *racingStore) ListKeys(ctx context.Context, afterID string, limit int) ([]*identity.Key, bool, error) {
	if s.staleKeys != nil {
		return s.staleKeys, false, nil
	}
	return s.Store.ListKeys(ctx, afterID, limit)
}

func (s *racingStore) Update(ctx context.Context, update identity.Update) error {
	if rival := s.meanwhile; rival != nil {
		s.meanwhile = nil
		rival()
	}
	return s.Store.Update(ctx, update)
}

const personID = "maya"

// race is a directory with one person in it.
type race struct {
	*testing.T
	*identity.Directory
	store *racingStore
}

func newRace(t *testing.T) race {
	racing := &racingStore{Store: store.New(&memtable.Table{})}
	return race{t, &identity.Directory{Store: racing, Environment: environment.Real}, racing}
}

func (r race) createKey() api.IssuedKey {
	key, err := r.CreateKey(r.Context(), identity.Operator(), api.NewKey{Role: api.UserRole, Subject: personID})
	require.NoError(r, err)
	return key
}

func (r race) setDisabled(disabled bool) {
	_, err := r.PutPerson(r.Context(), identity.Operator(), personID, api.PersonEdit{Disabled: &disabled})
	require.NoError(r, err)
	require.NoError(r, r.UpdateGroupsOf(r.Context(), personID))
}

func (r race) refuses(key api.IssuedKey) bool {
	_, err := r.Identify(r.Context(), key.Secret)
	return refusal.Unauthenticated.Is(err)
}

func TestDisablingReachesAKeyThatIsNotListedYet(t *testing.T) {
	r := newRace(t)
	key := r.createKey()
	r.store.staleKeys = []*identity.Key{}

	r.setDisabled(true)
	assert.True(t, r.refuses(key))
}

func TestDisablingDoesNotBringBackARevokedKeyThatIsStillListed(t *testing.T) {
	r := newRace(t)
	revoked, kept := r.createKey(), r.createKey()
	listed, _, err := r.store.ListKeys(t.Context(), "", 0)
	require.NoError(t, err)
	require.NoError(t, r.RevokeKey(t.Context(), identity.Operator(), revoked.ID))

	r.store.staleKeys = listed
	r.setDisabled(true)
	r.store.staleKeys = nil
	r.setDisabled(false)
	assert.True(t, r.refuses(revoked))
	assert.False(t, r.refuses(kept))
}

func TestAGroupHearsOfAChangeToAMemberThatCameAsItWasWritten(t *testing.T) {
	for disabled, groups := range map[bool][]string{true: nil, false: {"leads"}} {
		r := newRace(t)
		r.setDisabled(!disabled)
		r.store.meanwhile = func() { r.setDisabled(disabled) }

		_, err := r.PutGroup(t.Context(), identity.Operator(), "leads", api.GroupEdit{Members: []string{personID}})
		require.NoError(t, err)
		found, err := r.GroupsOf(t.Context(), personID)
		require.NoError(t, err)
		assert.Equal(t, groups, found, "disabled: %t", disabled)
	}
}
