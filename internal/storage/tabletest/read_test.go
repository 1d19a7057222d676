package tabletest

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
	"quorate/test/testenv"
)

var keysWithNoItem = []table.Key{
	key("absent"), key(""), key("\xff"), key(strings.Repeat("s", table.MaxSortBytes+1)), {Sort: "0000"}, {Partition: "Task", Sort: "0000"},
}

func sorts(items []table.Item) []string {
	var all []string
	for _, it := range items {
		all = append(all, it.Sort)
	}
	return all
}

func TestAnAbsentOrImpossibleKeyIsNotFound(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		put(t, s, small("0000"), small("\uFFFD"))
		for _, k := range keysWithNoItem {
			_, err := s.Table.Get(t.Context(), k)
			assert.ErrorIs(t, err, table.ErrNotFound, "%.20q", k)
		}
	})
}

func TestGetManyTakesAnyNumberOfKeys(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		items := numbered(2*table.MaxWrites+1, small)
		put(t, s, items...)
		want, keys := map[table.Key]table.Item{}, slices.Clone(keysWithNoItem)
		for _, it := range items[1:] {
			want[it.Key], keys = it, append(keys, it.Key, it.Key)
		}

		got, err := s.Table.GetMany(t.Context(), keys)
		require.NoError(t, err)
		assert.Equal(t, want, got)

		got, err = s.Table.GetMany(t.Context(), nil)
		require.NoError(t, err)
		assert.Empty(t, got)
	})
}

func TestAPageIsBoundedByPrefixAfterAndLimit(t *testing.T) {
	const last = "b#\U0010FFFF"
	cases := map[string]struct {
		query table.Query
		want  []string
		more  bool
	}{
		"everything":                {table.Query{}, []string{"a", "b#", "b#1", "b#2", last, "b$"}, false},
		"a limit":                   {table.Query{Limit: 2}, []string{"a", "b#"}, true},
		"a prefix":                  {table.Query{Prefix: "b#"}, []string{"b#", "b#1", "b#2", last}, false},
		"a limit one short":         {table.Query{Prefix: "b#", Limit: 3}, []string{"b#", "b#1", "b#2"}, true},
		"a limit met exactly":       {table.Query{Prefix: "b#", Limit: 4}, []string{"b#", "b#1", "b#2", last}, false},
		"the largest limit":         {table.Query{Prefix: "a", Limit: math.MaxInt}, []string{"a"}, false},
		"after an item":             {table.Query{Prefix: "b#", After: "b#1", Limit: 1}, []string{"b#2"}, true},
		"after the prefix itself":   {table.Query{Prefix: "b#", After: "b#", Limit: 1}, []string{"b#1"}, true},
		"after a key with no item":  {table.Query{Prefix: "b#", After: "b#15"}, []string{"b#2", last}, false},
		"after the last item":       {table.Query{Prefix: "b#", After: last}, nil, false},
		"after, with no prefix":     {table.Query{After: "b#3"}, []string{last, "b$"}, false},
		"a prefix is not a pattern": {table.Query{Prefix: "%"}, nil, false},
		"a prefix minds case":       {table.Query{Prefix: "B"}, nil, false},
	}
	eachTable(t, func(t *testing.T, s testenv.Store) {
		put(t, s, small("b$"), small("b#2"), small(last), small("a"), small("b#"), small("b#1"),
			table.Item{Partition: "task2", Sort: "b#0"})
		for name, c := range cases {
			c.query.Partition = "task"
			page, err := s.Table.Page(t.Context(), c.query)
			require.NoError(t, err, name)
			assert.Equal(t, c.want, sorts(page.Items), name)
			assert.Equal(t, c.more, page.More, name)
		}
	})
}

func TestAMalformedQueryIsRefused(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		for query, want := range map[table.Query]error{
			{}:                             table.ErrInvalid,
			{Partition: "task", Limit: -1}: table.ErrInvalid,
			{Partition: "task", Prefix: "b", After: "a"}:                          table.ErrInvalid,
			{Partition: "task", After: "\xff"}:                                    table.ErrInvalid,
			{Partition: "task", Prefix: "é"[:1], After: "é"}:                      table.ErrInvalid,
			{Partition: "task", After: strings.Repeat("s", table.MaxSortBytes+1)}: table.ErrTooLarge,
		} {
			_, err := s.Table.Page(t.Context(), query)
			assert.ErrorIs(t, err, want, "%.20q %.20q", query.Prefix, query.After)
		}
	})
}

// readAll pages through the partition, and returns each page's sort keys.
func readAll(t *testing.T, s testenv.Store, limit int) (pages [][]string) {
	t.Helper()
	query := table.Query{Partition: "task", Limit: limit}
	for range 20 {
		page, err := s.Table.Page(t.Context(), query)
		require.NoError(t, err)
		require.NotEmpty(t, page.Items)
		if pages = append(pages, sorts(page.Items)); !page.More {
			break
		}
		query.After = page.Items[len(page.Items)-1].Sort
	}
	return pages
}

func TestItemsAreOrderedByTheirBytes(t *testing.T) {
	// UTF-16 would put the emoji before the full-width letter, and a collation would mix the cases.
	ordered := []string{"10", "9", "Z", "a", "a b", "e\u0301", "z", "é", "任", "Ａ", "😀"}
	eachTable(t, func(t *testing.T, s testenv.Store) {
		for _, sort := range slices.Backward(ordered) {
			put(t, s, small(sort))
		}
		assert.Equal(t, ordered, slices.Concat(readAll(t, s, 2)...))
	})
}

func TestAPageEndsWithTheItemThatPassesTheByteCap(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		put(t, s, numbered(8, func(sort string) table.Item { return sized(sort, 290<<10) })...)
		assert.Equal(t, [][]string{{"0000", "0001", "0002", "0003"}, {"0004", "0005", "0006", "0007"}}, readAll(t, s, 50))
	})
}
