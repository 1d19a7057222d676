package sqlite

import (
	"context"
	"slices"
	"sync"

	"quorate/internal/storage/table"
)

// commit is one call of Commit on its way through the queue.
type commit struct {
	writes []table.Write
	err    error
	// turn yields the group that this commit is to lead, or nil once another has set err.
	turn chan []*commit
}

// commitQueue gathers commits into groups. The first commit of a group leads it: its
// goroutine writes the whole group, then hands those that came meanwhile to their own first.
type commitQueue struct {
	mu      sync.Mutex
	busy    bool
	waiting []*commit
}

// join returns the group that c must write and then finish, or nil if c.err is its outcome already.
func (q *commitQueue) join(ctx context.Context, c *commit) []*commit {
	q.mu.Lock()
	if !q.busy {
		q.busy = true
		q.mu.Unlock()
		return []*commit{c}
	}
	c.turn = make(chan []*commit, 1)
	q.waiting = append(q.waiting, c)
	q.mu.Unlock()

	select {
	case group := <-c.turn:
		return group
	case <-ctx.Done():
		if !q.withdraw(c) {
			return <-c.turn // It is being written, and the true outcome is moments away.
		}
		c.err = unavailable(ctx.Err())
		return nil
	}
}

func (q *commitQueue) withdraw(c *commit) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiting, c)
	if i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
	}
	return i >= 0
}

// finish releases a written group, and starts the next.
func (q *commitQueue) finish(group []*commit) {
	for _, follower := range group[1:] {
		follower.turn <- nil
	}
	q.mu.Lock()
	next := q.waiting
	q.waiting, q.busy = nil, len(next) > 0
	q.mu.Unlock()
	if len(next) > 0 {
		next[0].turn <- next
	}
}
