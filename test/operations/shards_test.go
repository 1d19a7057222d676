package operations

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/assembly"
	"quorate/internal/base/environment"
	"quorate/internal/engine"
	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/task"
	"quorate/internal/telemetry"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// hurried moves its clock in place of sleeping.
type hurried struct{ *harness.Clock }

func (h hurried) Sleep(_ context.Context, d time.Duration) error {
	h.Advance(d)
	return nil
}

// watched looks before and after each sleep.
type watched struct {
	hurried
	look func()
}

func (w watched) Sleep(ctx context.Context, d time.Duration) error {
	w.look()
	defer w.look()
	return w.hurried.Sleep(ctx, d)
}

func reshard(t *testing.T, on table.Table, env environment.Environment, count int) error {
	service := assembly.Assemble(on, nil, telemetry.New(io.Discard), env).Followup
	if err := service.BeginReshard(t.Context(), count); err != nil {
		return err
	}
	return service.Reindex(t.Context(), strict(t))
}

// busyOffice has tasks come and go, and knows which are there.
type busyOffice struct {
	office
	t    *testing.T
	ids  []string
	made int
}

func (o *busyOffice) add(n int) {
	for range n {
		o.made++
		o.ids = append(o.ids, o.Create(harness.ID(fmt.Sprint("t", o.made)), harness.Assignee("dev")).ID)
	}
	o.Deliver()
}

// work changes the lists through the server, which may not know the latest setting, and reads them there and in a new process.
func (o *busyOffice) work() {
	require.NoError(o.t, o.API.DeleteTask(o.t.Context(), o.ids[0]))
	o.ids = o.ids[1:]
	o.add(2)
	assert.ElementsMatch(o.t, o.ids, harness.Map(o.Tasks(api.TaskFilter{}), func(t api.Task) string { return t.ID }))
	o.assertListed(o.Store.Table)
}

func (o *busyOffice) assertListed(in table.Table) {
	for _, list := range []task.List{{Kind: task.OpenTasks}, task.Inbox(policy.Agent("dev")), {Kind: task.Due}} {
		var listed []string
		require.NoError(o.t, engine.Walk(o.t.Context(), store.New(in), list, "", func(l engine.Listed) bool {
			listed = append(listed, l.TaskID)
			return true
		}))
		assert.Subset(o.t, listed, o.ids, "%v", list)
	}
}

func (o *busyOffice) assertShards(in table.Table, count int) {
	shards := harness.Must(store.New(in).Shards(o.t.Context()))(o.t)
	assert.Equal(o.t, []int{count, 0}, []int{shards.Count, shards.Next})
	assert.Len(o.t, itemsOf(o.t, in, "list#open#"), len(o.ids), "each entry is stored once")
	o.assertListed(in)
}

func TestNoTaskGoesMissingWhileTheShardsChange(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, s testenv.Store) {
		o := &busyOffice{office: newOffice(t, s), t: t}
		o.add(6)
		for _, count := range []int{7, 2} {
			looks := 0
			require.NoError(t, reshard(t, s.Table, watched{hurried{o.Clock}, func() { looks++; o.work() }}, count))
			assert.Positive(t, looks)
			o.work()
			o.assertShards(s.Table, count)
		}
	})
}

func TestAChangeOfShardsThatIsCutShortHarmsNoListAndCanBeRunAgain(t *testing.T) {
	for name, again := range map[string]int{"to the same number": 9, "to another": 3, "back": followup.DefaultShards} {
		t.Run(name, func(t *testing.T) {
			o := &busyOffice{office: newOffice(t, testenv.SQLite(t)), t: t}
			o.add(8)
			failing := &harness.Table{Table: o.Store.Table}
			var writes atomic.Int64
			failing.Fail(func(c harness.Call) bool { return writesList(c) && writes.Add(1) > 3 }, table.ErrInvalid)
			require.ErrorContains(t, reshard(t, failing, hurried{o.Clock}, 9), "run `quorate reindex` again")
			o.work()

			require.NoError(t, reshard(t, o.Store.Table, hurried{o.Clock}, again))
			o.assertShards(o.Store.Table, again)
		})
	}
}

func writesList(c harness.Call) bool {
	return c.Commit && strings.HasPrefix(c.Keys[0].Partition, "list#")
}

func TestAProcessThatStallsThroughAWholeChangeOfShardsMissesNothing(t *testing.T) {
	o := &busyOffice{office: newOffice(t, testenv.SQLite(t)), t: t}
	o.add(8)
	stall := func(at harness.Match, count int) {
		change := sync.OnceFunc(func() { assert.NoError(t, reshard(t, o.Store.Table, hurried{o.Clock}, count)) })
		o.Table.Intercept(func(_ context.Context, call harness.Call) error {
			if at(call) {
				change()
			}
			return nil
		})
	}
	stall(harness.Reads("list#"), 16)
	assert.Len(t, o.Tasks(api.TaskFilter{}), len(o.ids))

	stall(writesList, 3)
	o.add(1)
	o.assertShards(o.Store.Table, 3)
}

func TestABackupKeepsTheNumberOfShards(t *testing.T) {
	o := &busyOffice{office: newOffice(t, testenv.SQLite(t)), t: t}
	o.add(8)
	require.NoError(t, reshard(t, o.Store.Table, hurried{o.Clock}, 16))
	for _, from := range []table.Table{o.Store.Table, noSnapshots{o.Store.Table}} {
		into := testenv.SQLite(t).Table
		require.NoError(t, restore(t, backUp(t, from), into))
		o.assertShards(into, 16)
	}
}

func TestANumberOfShardsOutOfRangeChangesNothing(t *testing.T) {
	empty := testenv.SQLite(t).Table
	for _, count := range []int{-1, followup.MaxShards + 1} {
		assert.ErrorContains(t, localstack.Reindex(t.Context(), empty, count, strict(t)), "from 1 to 256")
	}
	assert.Empty(t, itemsOf(t, empty, ""))
}
