package tabletest

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
	"quorate/test/testenv"
)

func TestAScanVisitsEveryItemOnceAndMayWriteAsItGoes(t *testing.T) {
	eachTable(t, func(t *testing.T, s testenv.Store) {
		var stored, visited []table.Item
		for i := range 11 { // These fill more than two pages.
			item := table.Item{Partition: fmt.Sprint("p", i%4), Sort: fmt.Sprint(i), Format: 2, Version: 3, Step: "step", Signal: "entry", Body: make([]byte, 250<<10)}
			require.NoError(t, s.Table.Commit(t.Context(), table.Put(item)))
			item.Body = nil
			stored = append(stored, item)
		}

		require.NoError(t, s.Table.Scan(t.Context(), func(item table.Item) error {
			assert.Len(t, item.Body, 250<<10)
			item.Body = nil
			visited = append(visited, item)
			return s.Table.Commit(t.Context(), table.Put(item))
		}))
		assert.ElementsMatch(t, stored, visited)

		stop, visits := errors.New("stop"), 0
		assert.ErrorIs(t, s.Table.Scan(t.Context(), func(table.Item) error { visits++; return stop }), stop)
		assert.Equal(t, 1, visits)
	})
}
