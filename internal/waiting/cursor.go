package waiting

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"
)

// listsCursor stands in for the version that the lists do not have. It means nothing to another process.
type listsCursor struct {
	process string
	changes int64
}

// ListsChanged moves the lists' cursor, and wakes those who wait for that.
func (h *Hub) ListsChanged(ctx context.Context) error {
	if h.window != nil {
		return h.window.Extend(ctx)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lists.changes++
	h.wake(Lists, "")
	return nil
}

// ListsCursor returns a value that differs after each change to the lists, and reports whether this hub can compare it with an earlier one.
// If it cannot, the caller must assume a change.
func (h *Hub) ListsCursor(ctx context.Context, earlier string) (cursor string, known bool, err error) {
	if h.window != nil {
		cursor, err = h.window.Cursor(ctx)
		return cursor, true, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	// A closed hub counts no changes, so it never gives the same cursor twice.
	if h.lists.process == "" || !h.Open() {
		h.lists.process = rand.Text()[:12] + "."
	}
	return h.lists.process + strconv.FormatInt(h.lists.changes, 10), strings.HasPrefix(earlier, h.lists.process), nil
}
