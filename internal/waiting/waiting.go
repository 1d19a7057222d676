// Package waiting lets requests in one process wait for a change, in place of asking again and again.
//
// A waiter subscribes to a topic, looks, and sleeps until it is woken, so a change either comes before its look or wakes it.
// A wake-up only says to look again: it proves nothing, and may come twice. A commit wakes waiters in its own process
// at once, and in every process once the stream has brought the lists up to date with it.
package waiting

import (
	"context"
	"slices"
	"sync"
	"time"

	"quorate/internal/policy"
)

// Topic is something to wait for.
type Topic struct {
	taskID string
	inbox  policy.Participant
}

// Lists is a change to any task, once the lists show it.
var Lists = Topic{}

// Task is a change to one task.
func Task(id string) Topic { return Topic{taskID: id} }

// Inbox is a new run for a participant. Each run wakes one waiter, since only one can have it.
func Inbox(holder policy.Participant) Topic { return Topic{inbox: holder} }

func (t Topic) wakesOne() bool { return t.inbox.ID != "" }

// waiter holds a wake-up that has yet to be acted on: the id of the task that caused it, or "".
type waiter chan string

func (w waiter) wake(taskID string) (woken bool) {
	select {
	case w <- taskID:
		return true
	default:
		return false
	}
}

// Hub is one process's waiters. It is safe for concurrent use.
type Hub struct {
	mu sync.Mutex
	// waiters are in the order in which their turns to be woken come.
	waiters map[Topic][]waiter
	// unlisted holds, for an inbox, the last task whose run found no waiter, until the inbox shows that run.
	unlisted map[Topic]string
	closed   chan struct{}
	lists    listsCursor
	// window, if set, stands in for lists. It is set before the hub is used.
	window *Window
}

// NewHub returns a Hub that holds waiters until it is closed.
func NewHub() *Hub {
	return &Hub{waiters: map[Topic][]waiter{}, unlisted: map[Topic]string{}, closed: make(chan struct{})}
}

// Look reports whether the wait is over. It is given the task whose change woke it, or "".
type Look func(taskID string) (done bool, err error)

// Until looks now and after each wake-up, until look is done or fails, the limit passes, ctx ends or the hub is closed.
func (h *Hub) Until(ctx context.Context, topic Topic, limit time.Duration, look Look) error {
	w := h.subscribe(topic)
	defer h.unsubscribe(topic, w)
	timeout := time.NewTimer(limit)
	defer timeout.Stop()

	for taskID := ""; ; {
		if done, err := look(taskID); err != nil {
			w.wake(taskID) // So that the next waiter is woken in its place.
			return err
		} else if done {
			return nil
		}
		select {
		case taskID = <-w:
			continue
		case <-timeout.C:
		case <-ctx.Done():
		case <-h.closed:
		}
		return nil
	}
}

func (h *Hub) subscribe(topic Topic) waiter {
	h.mu.Lock()
	defer h.mu.Unlock()
	w := make(waiter, 1)
	h.waiters[topic] = append(h.waiters[topic], w)
	return w
}

// unsubscribe passes on a wake-up that was meant for one waiter, and that this one did not act on.
func (h *Hub) unsubscribe(topic Topic, w waiter) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.waiters[topic] = slices.DeleteFunc(h.waiters[topic], func(other waiter) bool { return other == w }); len(h.waiters[topic]) == 0 {
		delete(h.waiters, topic)
	}
	if len(w) > 0 && topic.wakesOne() {
		h.wake(topic, <-w)
	}
}

// wake needs the lock, and reports whether the topic's one waiter was woken. If every waiter holds a wake-up already, each will look again anyway.
func (h *Hub) wake(topic Topic, taskID string) (taken bool) {
	waiters := h.waiters[topic]
	for i, w := range waiters {
		if w.wake(taskID) && topic.wakesOne() {
			h.waiters[topic] = append(slices.Delete(waiters, i, i+1), w)
			return true
		}
	}
	return false
}

// WakeAll has every waiter look again, as it must when its access may have ended.
func (h *Hub) WakeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, waiters := range h.waiters {
		for _, w := range waiters {
			w.wake("")
		}
	}
}

// Count returns how many requests are waiting.
func (h *Hub) Count() (n int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, waiters := range h.waiters {
		n += len(waiters)
	}
	return n
}

// Close lets every waiter go, and holds none from now on.
func (h *Hub) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.Open() {
		close(h.closed)
	}
}

// CloseFor closes a hub that has yet to be used, and leaves it to a window to tell when the lists change.
func (h *Hub) CloseFor(window *Window) {
	h.window = window
	h.Close()
}

// Open reports whether the hub holds waiters.
func (h *Hub) Open() bool {
	select {
	case <-h.closed:
		return false
	default:
		return true
	}
}
