package tabletest

import (
	"testing"

	"quorate/test/sim/memtable"
	"quorate/test/testenv"
)

// eachTable runs a test on every adapter, and on the simulator's table, which has no feed.
func eachTable(t *testing.T, test func(*testing.T, testenv.Store)) {
	t.Helper()
	testenv.EachStore(t, test)
	t.Run("memory", func(t *testing.T) {
		s := testenv.Store{Table: &memtable.Table{}}
		s.Reopen = func() testenv.Store { return s }
		test(t, s)
	})
}
