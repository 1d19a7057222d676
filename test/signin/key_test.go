package signin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/test/harness"
)

func TestATaskSaysSoWhenItsReviewersOnlyKeyHasExpired(t *testing.T) {
	c := newCompany(t)
	_, err := c.API.CreateKey(t.Context(), api.NewKey{Role: api.UserRole, Subject: "guest", ExpiresAt: time.Unix(0, 0)})
	assert.Contains(t, harness.Refused(t, refusal.Invalid, err), "has passed")

	key := harness.Must(c.API.CreateKey(t.Context(), api.NewKey{Role: api.UserRole, Subject: "guest", ExpiresAt: c.Clock.Now().Add(time.Hour)}))(t)
	assert.Equal(t, key.ExpiresAt, harness.Must(c.API.As(key.Secret).Link(t.Context()))(t).ExpiresAt)
	task := c.Create(harness.At("review"), harness.Reviewers("@guest")).ID
	c.expire()
	assert.True(t, c.works(key.Secret))

	c.Clock.Advance(time.Hour)
	assert.False(t, c.works(key.Secret))
	c.expire()
	assert.Contains(t, c.findings(task), "unknown_participant")
}

func TestAKeysUseIsSavedSeldomAndByNoRequest(t *testing.T) {
	c := newCompany(t)
	key := harness.Must(c.API.CreateKey(t.Context(), api.NewKey{Role: api.ViewerRole, Subject: "vera"}))(t)
	elsewhere := c.Elsewhere(c.Actor)
	lastUse := func() (at time.Time) {
		for _, listed := range harness.Must(elsewhere.API.Keys(t.Context(), api.Page{}))(t).Keys {
			if listed.ID == key.ID {
				at = listed.LastUsedAt
			}
		}
		return at
	}
	save := func() { require.NoError(t, c.Server.Stack.Directory.SaveKeyUses(t.Context())) }
	c.works(key.Secret + "A")
	save()
	assert.Zero(t, lastUse())

	commits := c.Table.CommitCount()
	c.works(key.Secret)
	assert.Equal(t, commits, c.Table.CommitCount())
	for range 3 {
		save()
		c.works(key.Secret)
	}
	assert.Equal(t, commits+1, c.Table.CommitCount())
	first := lastUse()
	assert.False(t, first.Before(key.CreatedAt))

	c.Clock.Advance(identity.UsePrecision)
	c.works(key.Secret)
	save()
	assert.GreaterOrEqual(t, lastUse().Sub(first), identity.UsePrecision)

	c.Clock.Advance(identity.UsePrecision)
	c.works(key.Secret)
	require.NoError(t, c.API.RevokeKey(t.Context(), key.ID))
	save()
	assert.False(t, c.works(key.Secret), "a late note does not bring the key back")
	c.expire()
	assert.Len(t, harness.Must(c.Table.Page(t.Context(), table.Query{Partition: "key-uses"}))(t).Items, 1, "only the admin's is left")
}
