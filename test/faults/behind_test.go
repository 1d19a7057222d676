package faults_test

import (
	"context"
	"io"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/assembly"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/test/harness"
)

// behind gives an old copy of one item to the next few reads of it.
type behind struct {
	table.Table
	old   table.Item
	reads atomic.Int64
}

func (b *behind) Get(ctx context.Context, key table.Key) (table.Item, error) {
	if key == b.old.Key && b.reads.Add(-1) >= 0 {
		return b.old, nil
	}
	return b.Table.Get(ctx, key)
}

func TestAReaderWaitsForTheHeadToShowItsRecord(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		id := w.Create(harness.At("review"), harness.Reviewers("@pat")).ID
		w.Deliver()
		reads := &behind{Table: w.Table, old: harness.Must(w.Table.Get(t.Context(), table.Key{Partition: "task#" + id, Sort: "head"}))(t)}
		reads.reads.Store(2)
		w.Unseat(id, policy.Reviewer, "pat")

		reader := assembly.Assemble(reads, nil, telemetry.New(io.Discard), nil).Followup.SessionReader()
		require.Empty(t, reader.Read(t.Context(), w.TakeChanges()))
		assert.Negative(t, reads.reads.Load(), "it read past the old copies")
		assert.Equal(t, []string{"@pat participant_removed"}, w.Endings(id))
	})
}
