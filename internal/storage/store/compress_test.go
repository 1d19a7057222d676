package store

import (
	"encoding/hex"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// The fixture of format 1 has no item large enough to be deflated, so one is spelt out here.
func TestBothKindsOfBlockInFormat1AreRead(t *testing.T) {
	for _, spelt := range []string{"081c617070726f766564", "00e390492c2828ca2f4b4d0100"} {
		block, err := hex.DecodeString(spelt)
		require.NoError(t, err)

		body, err := decompress(block)
		require.NoError(t, err)
		assert.Equal(t, "approved", string(body))

		_, err = decompress(block[:len(block)-3])
		assert.Error(t, err, "a block that was cut short")
	}
}

func TestTheCacheKeepsNoHeadPastItsBound(t *testing.T) {
	for size, kept := range map[int]bool{cachedHeadBytes: true, cachedHeadBytes + 1: false, table.MaxItemBytes: false} {
		body := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(body) // It never fails.
		cache := newHeadCache()

		cache.keep(&task.Head{ID: "t"}, table.Item{Body: compress(body)})
		assert.Equal(t, kept, cache.recent.Contains("t"), "%d bytes", size)
	}
}
