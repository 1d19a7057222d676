//go:build linux

package sqlite

import (
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
)

// A limit on the size of this process's files makes the write to the log fail inside COMMIT.
func TestAnIOErrorWhileCommittingIsInDoubtAndRecovers(t *testing.T) {
	path := tempPath(t)
	opened := mustOpen(t, path)
	log, err := os.Stat(path + "-wal")
	require.NoError(t, err)
	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))

	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(log.Size()), Max: usual.Max}))
	err = opened.Commit(t.Context(), put("failed", 1))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	require.ErrorIs(t, err, table.ErrInDoubt)
	require.NoError(t, opened.Commit(t.Context(), put("later", 1)))
	assert.Equal(t, []string{"later"}, mustOpen(t, path).column(t, "SELECT sk FROM items"))
}
