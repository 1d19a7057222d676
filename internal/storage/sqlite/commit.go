package sqlite

import (
	"context"
	"slices"

	"quorate/internal/storage/table"
)

// Commit implements table.Table. Commits that arrive while one is syncing share the next
// transaction, and so its sync. One that arrives alone runs on its caller's goroutine.
func (t *Table) Commit(ctx context.Context, writes ...table.Write) error {
	if err := table.CheckCommit(writes); err != nil || len(writes) == 0 {
		return err
	}
	if err := ctx.Err(); err != nil {
		return unavailable(err)
	}
	own := &commit{writes: writes}
	if group := t.queue.join(ctx, own); group != nil {
		t.commitGroup(group)
		t.queue.finish(group)
	}
	if own.err == nil && slices.ContainsFunc(writes, isSignalled) {
		t.feed.notify()
	}
	return own.err
}

func isSignalled(write table.Write) bool { return write.Item.Signal != "" }

// commitGroup applies the commits in order, in one transaction, and gives each its outcome.
func (t *Table) commitGroup(group []*commit) {
	err := t.writer.transact(func() error {
		for _, c := range group {
			applied, err := t.writer.apply(c.writes)
			if err != nil {
				return err
			}
			c.err = nil
			if !applied {
				c.err = table.ErrConflict
			}
		}
		return nil
	})
	if err == nil {
		return
	}
	for i, c := range group {
		c.err = err
		if isFull(err) && len(group) > 1 {
			// A commit that does not fit must not take down those that do.
			t.commitGroup(group[i : i+1])
		}
	}
}
