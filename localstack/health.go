package localstack

import (
	"errors"
	"sync"
	"time"

	"quorate/internal/storage/table"
)

const (
	// failureMemory is longer than the pause before the feed is tried again, and the time that such a try takes to fail.
	failureMemory = 30 * time.Second
	// longestBatch is how long the readers may work on one batch before they count as stuck.
	longestBatch = 2 * time.Minute
	// lagMemory bridges the pauses between the batches of a busy feed.
	lagMemory = time.Second
)

// feedHealth is how the feed has been doing.
type feedHealth struct {
	now func() time.Time

	mu sync.Mutex
	// failedAt is zero once a batch has been delivered since. Broken means that the failure was no passing one.
	failedAt time.Time
	broken   bool
	// These are of the latest batch: its first commit, and its delivery. Ended is zero until that is over.
	committed, began, ended time.Time
}

func (h *feedHealth) beginBatch(committed time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.committed, h.began, h.ended = committed, h.now(), time.Time{}
}

func (h *feedHealth) endBatch(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ended = h.now(); err == nil {
		h.failedAt = time.Time{}
	}
}

// fail notes that the feed could not be followed. One failure may be a throttle, so it takes two, or one that no retry can mend.
func (h *feedHealth) fail(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.broken, h.failedAt = h.failedLately() || errors.Is(err, table.ErrInvalid), h.now()
}

func (h *feedHealth) failedLately() bool { return h.now().Sub(h.failedAt) < failureMemory }

func (h *feedHealth) delivering() bool { return !h.began.IsZero() && h.ended.IsZero() }

func (h *feedHealth) stopped() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.broken && h.failedLately() || h.delivering() && h.now().Sub(h.began) > longestBatch
}

// lag is the age of the oldest commit that the readers are working on, or have only just finished with.
func (h *feedHealth) lag() time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.delivering():
		return max(h.now().Sub(h.committed), 0)
	case h.now().Sub(h.ended) < lagMemory:
		return max(h.ended.Sub(h.committed), 0)
	}
	return 0
}
