package faults_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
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
	store := testenv.SQLite(t)
	reads := &halfSeeing{Table: store.Table}
	store.Table = reads
	o := newOffice(t, harness.NewWorld(t, harness.Serve(t, store).Admin))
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
