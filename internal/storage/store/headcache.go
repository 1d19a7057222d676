package store

import (
	"bytes"

	lru "github.com/hashicorp/golang-lru/v2"

	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// The bounds keep the cache to a few megabytes.
const (
	cachedHeads     = 128
	cachedHeadBytes = 48 << 10
)

// headCache saves decoding a busy task's head again and again. It never saves a read:
// a head is used only for an item that has just been read, and is the same to the byte.
type headCache struct {
	recent *lru.Cache[string, cachedHead]
}

type cachedHead struct {
	body []byte
	head *task.Head
}

func newHeadCache() headCache {
	recent, _ := lru.New[string, cachedHead](cachedHeads) // It fails only for a size below 1.
	return headCache{recent}
}

func (c headCache) decode(taskID string, item table.Item) (*task.Head, error) {
	if cached, ok := c.recent.Get(taskID); ok && item.Format == Format &&
		cached.head.Version == item.Version && cached.head.StepID == item.Step && bytes.Equal(cached.body, item.Body) {
		return cached.head, nil
	}
	head, err := decodeHead(taskID, item)
	if err == nil {
		c.keep(head, item)
	}
	return head, err
}

func (c headCache) keep(head *task.Head, item table.Item) {
	if holdsAtMost(item.Body, cachedHeadBytes) {
		c.recent.Add(head.ID, cachedHead{item.Body, head})
	}
}
