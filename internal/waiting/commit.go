package waiting

import (
	"context"
	"iter"

	"quorate/internal/task"
)

// Committed wakes those who wait for an entry's task, and one waiter for each run that it queued.
func (h *Hub) Committed(entry *task.Entry) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wake(Task(entry.TaskID), entry.TaskID)
	for inbox := range inboxesOf(entry) {
		if !h.wake(inbox, entry.TaskID) && h.Open() {
			h.unlisted[inbox] = entry.TaskID
		}
	}
}

// Listed wakes the same waiters once the lists show an entry, and those of the lists. The commit may have been
// another process's, or have come just before a waiter looked at an inbox that did not show it yet.
func (h *Hub) Listed(ctx context.Context, entry *task.Entry) error {
	h.mu.Lock()
	h.wake(Task(entry.TaskID), entry.TaskID)
	for inbox := range inboxesOf(entry) {
		if h.wake(inbox, entry.TaskID); h.unlisted[inbox] == entry.TaskID {
			delete(h.unlisted, inbox)
		}
	}
	h.mu.Unlock()
	return h.ListsChanged(ctx)
}

// TakeUnlisted returns, once, a task that has queued a run which an inbox may not show yet, or "".
func (h *Hub) TakeUnlisted(inbox Topic) (taskID string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	taskID = h.unlisted[inbox]
	delete(h.unlisted, inbox)
	return taskID
}

// inboxesOf yields an inbox for each run that an entry queued for an agent. People claim none.
func inboxesOf(entry *task.Entry) iter.Seq[Topic] {
	return func(yield func(Topic) bool) {
		for i := range entry.Events {
			if event := &entry.Events[i]; event.Action == task.RunQueued && !event.Who.Person && !yield(Inbox(event.Who)) {
				return
			}
		}
	}
}
