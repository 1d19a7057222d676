package engine_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/assembly"
	"quorate/internal/base/refusal"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/test/testenv"
)

// These are races that the simulator found, each cut down to its few steps.

func serviceOn(t table.Table) assembly.Parts {
	return assembly.Assemble(t, identity.FixedSecret([]byte(strings.Repeat("k", 32))), telemetry.New(io.Discard), nil)
}

func engineOn(t table.Table) *engine.Engine { return serviceOn(t).Engine }

// interrupted hands its first commit to a test.
type interrupted struct {
	table.Table
	first func([]table.Write) error
}

func (i *interrupted) Commit(ctx context.Context, writes ...table.Write) error {
	if first := i.first; first != nil {
		i.first = nil
		return first(writes)
	}
	return i.Table.Commit(ctx, writes...)
}

func TestNothingIsRefusedWhileItsCommitMayYetLand(t *testing.T) {
	ctx, tbl := t.Context(), testenv.SQLite(t).Table
	rival := serviceOn(tbl)
	_, err := rival.Directory.AddAgent(ctx, identity.Operator(), api.NewAgent{ID: "ada"})
	require.NoError(t, err)
	_, err = rival.Engine.CreateTask(ctx, operator(), api.NewTask{ID: "t", Title: "T"})
	require.NoError(t, err)

	var inFlight []table.Write
	slow := engineOn(&interrupted{tbl, func(writes []table.Write) error {
		inFlight = writes
		require.NoError(t, rival.Directory.DeleteAgent(ctx, identity.Operator(), "ada"))
		return table.ErrInDoubt
	}})
	_, err = slow.Reassign(ctx, operator(), "t", api.Reassignment{AgentID: "ada"})

	assert.Equal(t, refusal.Unavailable, refusal.Public(err).Code)
	assert.NoError(t, tbl.Commit(ctx, inFlight...), "the first attempt can still land")
}

func TestACommitInDoubtIsNotRepeatedOnceItsTaskIsPurged(t *testing.T) {
	ctx, tbl := t.Context(), testenv.SQLite(t).Table
	rival := engineOn(tbl)
	slow := engineOn(&interrupted{tbl, func(writes []table.Write) error {
		require.NoError(t, tbl.Commit(ctx, writes...))
		require.NoError(t, rival.DeleteTask(ctx, operator(), "t"))
		require.NoError(t, store.New(tbl).Purge(ctx, "t", 1))
		return table.ErrInDoubt
	}})

	_, err := slow.CreateTask(ctx, operator(), api.NewTask{ID: "t", Title: "T"})

	require.ErrorIs(t, err, table.ErrInDoubt)
	_, err = rival.Task(ctx, operator(), "t")
	assert.True(t, refusal.NotFound.Is(err), "the deleted task came back")
}

func operator() *engine.Caller { return &engine.Caller{Caller: identity.Operator()} }
