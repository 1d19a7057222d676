package faults_test

import (
	"context"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/storage/table"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// forgetful commits, and when armed, says once that it does not know whether it did.
type forgetful struct {
	table.Table
	armed atomic.Bool
}

func (f *forgetful) Commit(ctx context.Context, writes ...table.Write) error {
	err := f.Table.Commit(ctx, writes...)
	if err == nil && f.armed.Swap(false) {
		return table.ErrInDoubt
	}
	return err
}

// These commits have no journal entry to say whether they landed, so each has its own way to tell.
func TestAChangeToTheDirectoryOrAWorkflowWhoseAnswerIsLostHappensOnce(t *testing.T) {
	t.Parallel()
	store := testenv.SQLite(t)
	commits := &forgetful{Table: store.Table}
	store.Table = commits
	w := harness.NewWorld(t, harness.Serve(t, store).Admin)
	losingTheAnswer := func(change func()) {
		commits.armed.Store(true)
		change()
		require.False(t, commits.armed.Load())
	}
	keys := func() int {
		listed := harness.Must(w.API.Keys(t.Context(), api.Page{}))(t).Keys
		return len(slices.DeleteFunc(listed, func(key api.Key) bool { return !key.RevokedAt.IsZero() }))
	}

	losingTheAnswer(func() { w.Agent("ada") })
	for _, role := range []api.Role{api.AgentRole, api.UserRole} {
		var key api.IssuedKey
		losingTheAnswer(func() { key = harness.Must(w.API.CreateKey(t.Context(), api.NewKey{Role: role, Subject: "ada"}))(t) })
		assert.Equal(t, http.StatusOK, w.As(key.Secret).Send(http.MethodGet, "/me", nil).Status)
		assert.Equal(t, 2, keys())

		losingTheAnswer(func() { require.NoError(t, w.API.RevokeKey(t.Context(), key.ID)) })
		assert.Equal(t, http.StatusUnauthorized, w.As(key.Secret).Send(http.MethodGet, "/me", nil).Status)
		assert.Equal(t, 1, keys())
	}
	losingTheAnswer(func() { w.DeleteAgent("ada") })
	assert.Empty(t, harness.Must(w.API.Agents(t.Context(), api.Page{}))(t).Agents)

	losingTheAnswer(func() { w.Group("leads", "ada") })
	losingTheAnswer(func() { w.SetDisabled("ada", true) })
	assert.True(t, harness.Must(w.API.People(t.Context(), api.Page{}))(t).People[0].Disabled)
	assert.Equal(t, []string{"ada"}, harness.Must(w.API.Group(t.Context(), "leads"))(t).Members)
	losingTheAnswer(func() { require.NoError(t, w.API.DeleteGroup(t.Context(), "leads")) })
	assert.Empty(t, harness.Must(w.API.Groups(t.Context(), api.Page{}))(t).Groups)

	losingTheAnswer(func() { w.Push(gate) })
	assert.Equal(t, 1, harness.Must(w.API.Workflow(t.Context(), "gate", 0))(t).Version)
}
