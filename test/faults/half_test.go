package faults_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// halfSeeing reads as DynamoDB may while transactions land: a batch misses history, and a page misses an entry in its middle.
type halfSeeing struct {
	table.Table
	tornPages atomic.Int64
}

func (h *halfSeeing) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	return h.Table.GetMany(ctx, slices.DeleteFunc(slices.Clone(keys), func(key table.Key) bool { return strings.Contains(key.Sort, "#") }))
}

func (h *halfSeeing) Page(ctx context.Context, query table.Query) (table.Page, error) {
	page, err := h.Table.Page(ctx, query)
	if len(page.Items) > 3 && h.tornPages.Add(-1) >= 0 {
		page.Items = slices.Delete(page.Items, 2, 3)
	}
	return page, err
}

func TestAReadThatSeesHalfOfACommitLeavesNothingOut(t *testing.T) {
	t.Parallel()
	stored := testenv.SQLite(t)
	reads := &halfSeeing{Table: stored.Table}
	stored.Table = reads
	o := newOffice(t, harness.NewWorld(t, harness.Serve(t, stored).Admin))
	task := o.newTask()
	veto := o.As(o.keys[ada]).RequestChanges(task, "No tests.")

	late := harness.Must(o.API.As(o.keys[bob]).Approve(t.Context(), task, api.Approval{Round: 1}))(t)
	assert.Equal(t, []api.Decision{veto.Decision, late.Decision}, o.Decisions(task))
	assert.NotEmpty(t, o.Task(task).Title)

	o.Move(task, "review")
	reads.tornPages.Store(1)
	trail := o.Activity(task)
	assert.Equal(t, o.Activity(task), trail)
}

// textsUnpaged has pages that miss descriptions, as one may while their commit lands.
type textsUnpaged struct{ table.Table }

func (p textsUnpaged) Page(ctx context.Context, query table.Query) (table.Page, error) {
	page, err := p.Table.Page(ctx, query)
	page.Items = slices.DeleteFunc(page.Items, func(item table.Item) bool { return strings.Contains(item.Sort, "#description#") })
	return page, err
}

func TestAnExportThatSeesHalfOfACommitKeepsALongText(t *testing.T) {
	t.Parallel()
	stored := testenv.SQLite(t)
	o := newOffice(t, harness.NewWorld(t, harness.Serve(t, stored).Admin))
	harness.Must(o.API.CreateTask(t.Context(), api.NewTask{ID: "t", Title: "Long", Description: strings.Repeat("word ", 1000)}))(t)

	var exported []table.Key
	require.NoError(t, store.New(textsUnpaged{stored.Table}).Export(t.Context(), func(item table.Item) error {
		exported = append(exported, item.Key)
		return nil
	}))
	assert.Contains(t, exported, table.Key{Partition: "task#t", Sort: "1#description#1"})
}

func TestATextThatIsLostWithItsJournalEntrySaysSo(t *testing.T) {
	t.Parallel()
	stored := testenv.SQLite(t)
	o := newOffice(t, harness.NewWorld(t, harness.Serve(t, stored).Admin))
	harness.Must(o.API.CreateTask(t.Context(), api.NewTask{ID: "t", Title: "Short", Description: "Keep the old route."}))(t)
	require.NoError(t, stored.Table.Commit(t.Context(), table.Delete(table.Key{Partition: "task#t", Sort: "1#journal#0000000000000001"})))

	texts := harness.Must(store.New(stored.Table).Texts(t.Context(), false, harness.Must(store.New(stored.Table).Heads(t.Context(), []string{"t"}))(t)...))(t)
	assert.Contains(t, texts[0].Title, "lost")
	assert.Contains(t, texts[0].Description, "lost")
	assert.Zero(t, texts[0].Handoff, "it never had one")
}
