package tabletest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"quorate/internal/storage/table"
	"quorate/test/testenv"
)

func key(sort string) table.Key { return table.Key{Partition: "task", Sort: sort} }

func item(sort string, version int64) table.Item {
	return table.Item{Key: key(sort), Format: 1, Version: version, Body: []byte(`{"a":1}`)}
}

// sized returns an item that counts exactly size bytes against the limits.
func sized(sort string, size int) table.Item {
	it := table.Item{Key: key(sort), Version: 1}
	it.Body = make([]byte, size-it.Size())
	return it
}

func numbered(count int, build func(sort string) table.Item) []table.Item {
	items := make([]table.Item, count)
	for i := range items {
		items[i] = build(fmt.Sprintf("%04d", i))
	}
	return items
}

func small(sort string) table.Item { return item(sort, 1) }

func puts(items ...table.Item) []table.Write {
	writes := make([]table.Write, len(items))
	for i, it := range items {
		writes[i] = table.Put(it)
	}
	return writes
}

func put(t *testing.T, s testenv.Store, items ...table.Item) {
	t.Helper()
	for batch := range slices.Chunk(items, table.MaxWrites) {
		require.NoError(t, s.Table.Commit(t.Context(), puts(batch...)...))
	}
}

func partition(t *testing.T, s testenv.Store) []table.Item {
	t.Helper()
	page, err := s.Table.Page(t.Context(), table.Query{Partition: "task"})
	require.NoError(t, err)
	require.False(t, page.More)
	return page.Items
}

func TestAnItemReadsBackAsWrittenAfterARestart(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		items := []table.Item{
			{Key: key("bare")},
			{Key: key("full"), Format: 3, Version: math.MaxInt64, Step: "révision", Signal: "task", Body: []byte{0, 0xff, '"', 0}},
			{Partition: "007", Sort: "'; --\x00\"任务", Step: "1e3"},
			{Partition: strings.Repeat("p", table.MaxPartitionBytes), Sort: strings.Repeat("s", table.MaxSortBytes)},
		}
		put(t, s, items...)

		reopened := s.Reopen().Table
		for _, want := range items {
			got, err := reopened.Get(t.Context(), want.Key)
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	})
}

func TestAPutReplacesTheWholeItem(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		put(t, s, table.Item{Key: key("head"), Format: 1, Version: 1, Step: "review", Signal: "task", Body: []byte("old")})
		put(t, s, table.Item{Key: key("head"), Body: []byte{}})
		assert.Equal(t, []table.Item{{Key: key("head")}}, partition(t, s))
	})
}

func TestDeletingTwiceIsNoError(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		put(t, s, small("a"), small("b"))
		for range 2 {
			require.NoError(t, s.Table.Commit(t.Context(), table.Delete(key("a"))))
			assert.Equal(t, []table.Item{small("b")}, partition(t, s))
		}
	})
}

func TestAConditionDecidesItsWholeCommit(t *testing.T) {
	atReview := &table.Item{Version: 2, Step: "review"}
	cases := []struct {
		name   string
		stored *table.Item
		when   table.Condition
		holds  bool
	}{
		{"same version and step", atReview, table.Condition{Version: 2, Step: "review"}, true},
		{"older version", atReview, table.Condition{Version: 1, Step: "review"}, false},
		{"newer version", atReview, table.Condition{Version: 3, Step: "review"}, false},
		{"other step", atReview, table.Condition{Version: 2, Step: "Review"}, false},
		{"no step asked, one stored", atReview, table.Condition{Version: 2}, false},
		{"a step asked, none stored", &table.Item{Version: 2}, table.Condition{Version: 2, Step: "review"}, false},
		{"no step on either side", &table.Item{Version: 2}, table.Condition{Version: 2}, true},
		{"absent as asked", nil, table.Condition{}, true},
		{"absent as asked, whatever the step", nil, table.Condition{Step: "review"}, true},
		{"absent but expected", nil, table.Condition{Version: 1}, false},
		{"present but not expected", atReview, table.Condition{}, false},
		{"present with no version", &table.Item{}, table.Condition{}, false},
	}
	head, witness := item("head", 9), small("witness")
	commits := map[string]struct {
		guarded table.Write
		others  []table.Write
		result  []table.Item
	}{
		"a lone put":          {table.Put(head), nil, []table.Item{head}},
		"a lone delete":       {table.Delete(head.Key), nil, nil},
		"a put in company":    {table.Put(head), puts(witness), []table.Item{head, witness}},
		"a delete in company": {table.Delete(head.Key), puts(witness), []table.Item{witness}},
	}
	eachTable(t, func(t *testing.T, s testenv.Store) {
		for _, c := range cases {
			for shape, commit := range commits {
				var before []table.Item
				reset := table.Delete(head.Key)
				if c.stored != nil {
					before = []table.Item{{Key: head.Key, Version: c.stored.Version, Step: c.stored.Step}}
					reset = table.Put(before[0])
				}
				require.NoError(t, s.Table.Commit(t.Context(), reset, table.Delete(witness.Key)))

				err := s.Table.Commit(t.Context(), append(slices.Clone(commit.others), commit.guarded.When(c.when))...)

				want, wantErr := before, table.ErrConflict
				if c.holds {
					want, wantErr = commit.result, nil
				}
				require.ErrorIs(t, err, wantErr, "%s: %s", shape, c.name)
				require.Equal(t, want, partition(t, s), "%s: %s", shape, c.name)
			}
		}
	})
}

func TestACommitPastALimitIsRefusedWhole(t *testing.T) {
	large := func(sort string) table.Item { return sized(sort, table.MaxItemBytes) }
	keyed := func(partition, sort string) []table.Write {
		return puts(small("witness"), table.Item{Partition: partition, Sort: sort})
	}
	cases := map[string]struct {
		writes []table.Write
		want   error
	}{
		"too many writes":     {puts(numbered(table.MaxWrites+1, small)...), table.ErrTooLarge},
		"too large an item":   {puts(small("witness"), sized("a", table.MaxItemBytes+1)), table.ErrTooLarge},
		"too large a commit":  {puts(numbered(11, large)...), table.ErrTooLarge},
		"a long partition":    {keyed(strings.Repeat("p", table.MaxPartitionBytes+1), "a"), table.ErrTooLarge},
		"a long sort key":     {keyed("task", strings.Repeat("é", table.MaxSortBytes/2+1)), table.ErrTooLarge},
		"an empty partition":  {keyed("", "a"), table.ErrInvalid},
		"an empty sort key":   {keyed("task", ""), table.ErrInvalid},
		"a key not in UTF-8":  {keyed("task", "\xff"), table.ErrInvalid},
		"a step not in UTF-8": {puts(table.Item{Key: key("a"), Step: "\xff"}), table.ErrInvalid},
		"one key twice":       {append(puts(small("a")), table.Delete(key("a"))), table.ErrInvalid},
		"no writes":           {nil, nil},
	}
	eachTable(t, func(t *testing.T, s testenv.Store) {
		for name, c := range cases {
			require.ErrorIs(t, s.Table.Commit(t.Context(), c.writes...), c.want, name)
		}
		assert.Empty(t, partition(t, s))
	})
}

func TestAnEndedContextWritesNothing(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()

		err := s.Table.Commit(ctx, table.Put(small("a")))
		require.ErrorIs(t, err, table.ErrUnavailable)
		require.ErrorIs(t, err, context.Canceled)
		_, err = s.Table.Get(ctx, key("a"))
		require.ErrorIs(t, err, table.ErrUnavailable)
		assert.Empty(t, partition(t, s))
	})
}

func TestConcurrentIncrementsAreAllCounted(t *testing.T) {
	const writers, rounds = 6, 4
	eachTable(t, func(t *testing.T, s testenv.Store) {
		put(t, s, item("counter", 1))
		adapters := []table.Table{s.Table, s.Reopen().Table}

		var group errgroup.Group
		for writer := range writers {
			group.Go(func() error {
				for round := range rounds {
					receipt := small(fmt.Sprintf("receipt %d %d", writer, round))
					if err := increment(t.Context(), adapters[writer%2], receipt, writers*rounds); err != nil {
						return err
					}
				}
				return nil
			})
		}
		require.NoError(t, group.Wait())

		items := partition(t, s)
		assert.Equal(t, item("counter", 1+writers*rounds), items[0])
		assert.Len(t, items[1:], writers*rounds)
	})
}

// increment can lose only to another increment, which bounds its attempts.
func increment(ctx context.Context, tbl table.Table, receipt table.Item, attempts int) error {
	for range attempts {
		counter, err := tbl.Get(ctx, key("counter"))
		if err != nil {
			return err
		}
		err = tbl.Commit(ctx,
			table.Put(receipt).When(table.Condition{}),
			table.Put(item("counter", counter.Version+1)).When(table.Condition{Version: counter.Version}))
		if !errors.Is(err, table.ErrConflict) {
			return err
		}
	}
	return errors.New("lost more races than there were rivals")
}
