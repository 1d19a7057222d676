package sqlite

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	"quorate/internal/storage/table"
)

const (
	maxBatch = 1000
	// A pause follows each delivery, so that a busy table's changes come in batches: their follow-ups then share syncs,
	// and a task's several changes share one follow-up. It grows with the batch, and the delivery counts toward it.
	// A change to a quiet table is delivered at once.
	pausePerChange = 500 * time.Microsecond
	shortestPause  = 5 * time.Millisecond
	longestPause   = 100 * time.Millisecond
	// upkeepInterval paces what no commit in this process waits for: saving
	// the checkpoint, and noticing the commits of other processes.
	upkeepInterval = time.Second
)

// feedState is the follower's place in the feed.
type feedState struct {
	wake chan struct{}

	following sync.Mutex // guards the rest
	delivered int64
	saved     int64
}

func (f *feedState) notify() {
	select {
	case f.wake <- struct{}{}:
	default:
	}
}

// Follow implements table.Feed. A file has one checkpoint, and so one follower at a time.
// The checkpoint is saved once a second and on return, so a crash repeats about a second of changes.
func (t *Table) Follow(ctx context.Context, deliver func(context.Context, []table.Change) error) error {
	feed := &t.feed
	if !feed.following.TryLock() {
		return fmt.Errorf("%w: the feed has a follower already", table.ErrInvalid)
	}
	defer feed.following.Unlock()
	if err := t.reader.checkpoint.QueryRow().Scan(&feed.saved); err != nil {
		return unavailable(err)
	}
	feed.delivered = max(feed.delivered, feed.saved)
	defer t.saveCheckpoint()

	upkeep := time.NewTicker(upkeepInterval)
	defer upkeep.Stop()
	for ctx.Err() == nil {
		began := time.Now()
		batch, last, more, err := t.reader.changesAfter(feed.delivered)
		if err != nil {
			return unavailable(err)
		}
		if len(batch) > 0 {
			if err := deliver(ctx, batch); err != nil {
				return err
			}
			feed.delivered = last
		}
		if more {
			feed.notify()
		} else if len(batch) > 0 {
			time.Sleep(min(max(time.Duration(len(batch))*pausePerChange, shortestPause), longestPause) - time.Since(began))
		}
		select {
		case <-feed.wake:
		case <-upkeep.C:
			t.saveCheckpoint()
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// saveCheckpoint also prunes what was delivered. If it fails, the next call tries again,
// and the worst that can follow is a second delivery: no reason to stop the feed.
func (t *Table) saveCheckpoint() {
	feed := &t.feed
	if feed.saved == feed.delivered {
		return
	}
	err := t.writer.transact(func() error {
		if _, err := t.writer.prune.Exec(feed.delivered); err != nil {
			return err
		}
		_, err := t.writer.advance.Exec(feed.delivered)
		return err
	})
	if err == nil {
		feed.saved = feed.delivered
	}
}

func (r *reader) changesAfter(sequence int64) (batch []table.Change, last int64, more bool, err error) {
	rows, err := r.changes.Query(sequence)
	if err != nil {
		return nil, 0, false, err
	}
	defer rows.Close()

	var item table.Item
	for size := 0; rows.Next(); size += item.Size() {
		if len(batch) == maxBatch || size >= table.MaxPageBytes {
			return batch, last, true, nil
		}
		err := rows.Scan(&last, &item.Partition, &item.Sort, &item.Format, &item.Version, &item.Step, &item.Signal, &item.Body)
		if err != nil {
			return nil, 0, false, err
		}
		batch = append(batch, table.Change{Sequence: strconv.FormatInt(last, 10), Item: item})
	}
	return batch, last, false, rows.Err()
}
