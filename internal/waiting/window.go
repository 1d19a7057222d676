package waiting

import (
	"context"
	"crypto/rand"
	"strconv"
	"sync"
	"time"

	"quorate/internal/base/environment"
	"quorate/internal/storage/retry"
	"quorate/internal/task"
)

const (
	// WindowLength is the least time between two writes of a window's end, however many tasks change.
	WindowLength = 30 * time.Second
	// ClockMargin is how far a reader's clock may be ahead of a writer's.
	ClockMargin = 5 * time.Second
)

// WindowStore keeps the end of a Window.
type WindowStore interface {
	// WindowEnd returns zero if none has been stored.
	WindowEnd(ctx context.Context) (task.Instant, error)
	// MoveWindowEnd fails with table.ErrConflict if the end is no longer from.
	MoveWindowEnd(ctx context.Context, from, to task.Instant) error
}

// Window gives the lists a cursor where no process hears of another's changes, as on Lambda.
//
// One stored time, the window's end, is later than every change that the lists show. It only moves forward.
// Until it has passed, a change may come at any moment, so each cursor is new. After that the end itself is the cursor:
// a client that sees it first reads the lists once more, and then has every change until the end moves again.
type Window struct {
	Store       WindowStore
	Environment environment.Environment

	mu sync.Mutex
	// end is the latest that this process has seen stored.
	end task.Instant
}

// Extend makes the window cover a change that the lists already show.
func (w *Window) Extend(ctx context.Context) error {
	now := task.At(w.Environment.Now())
	w.mu.Lock()
	defer w.mu.Unlock()
	if now < w.end {
		return nil
	}
	return retry.Do(ctx, w.Environment, func() error {
		end, err := w.Store.WindowEnd(ctx)
		if err == nil && end <= now {
			from := end
			end = now.Add(WindowLength)
			err = w.Store.MoveWindowEnd(ctx, from, end)
		}
		if err == nil {
			w.end = end
		}
		return err
	})
}

// Cursor returns a value that is the same as an earlier one only if the lists have not changed in between.
func (w *Window) Cursor(ctx context.Context) (string, error) {
	end, err := w.Store.WindowEnd(ctx)
	if task.At(w.Environment.Now()) < end.Add(ClockMargin) {
		return rand.Text(), err
	}
	return strconv.FormatInt(int64(end), 10), err
}
