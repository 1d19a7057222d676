package localstack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fxamacker/cbor/v2"

	"quorate/internal/followup"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
)

// parked is the partition where a change that failed waits, so that it neither blocks the feed nor is lost.
const parked = "parked"

// follower gives the table's feed to the readers, and so does what Lambda's event source mappings do.
type follower struct {
	table   table.Table
	feed    table.Feed
	readers []followup.Reader
	health  *feedHealth
	pacer   *pacer
}

func (f follower) follow(ctx context.Context) error {
	err := f.feed.Follow(ctx, func(ctx context.Context, changes []table.Change) error {
		f.health.beginBatch(f.firstCommit(changes))
		f.pacer.advance()
		failed, err := f.deliver(ctx, changes)
		for _, change := range failed {
			err = errors.Join(err, f.park(ctx, change))
		}
		f.health.endBatch(err)
		f.pacer.advance(changes...)
		return err
	})
	if f.pacer.fail(); ctx.Err() == nil {
		f.health.fail(err)
	}
	return err
}

// firstCommit returns the time of a batch's first journal entry, or the present if it has none.
func (f follower) firstCommit(changes []table.Change) time.Time {
	for _, change := range changes {
		if change.Item.Signal == followup.SignalRecheck {
			continue
		}
		if entry, err := new(store.Store).EntryIn(change.Item); err == nil {
			return entry.At.Time()
		}
	}
	return f.health.now()
}

// Deliver gives changes to every reader, and returns those that any of them failed.
func (s *Stack) Deliver(ctx context.Context, changes []table.Change) ([]table.Change, error) {
	return s.follower.deliver(ctx, changes)
}

func (f follower) deliver(ctx context.Context, changes []table.Change) ([]table.Change, error) {
	failed := map[string]bool{}
	for _, reader := range f.readers {
		for _, change := range reader.Read(ctx, changes) {
			failed[change.Sequence] = true
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change table.Change) bool { return !failed[change.Sequence] }), nil
}

func (f follower) park(ctx context.Context, change table.Change) error {
	body, err := cbor.Marshal(change)
	if err != nil {
		return err
	}
	return f.table.Commit(ctx, table.Put(table.Item{Partition: parked, Sort: change.Sequence, Format: store.Format, Body: body}))
}

// retryParked gives each parked change another try.
func (f follower) retryParked(ctx context.Context) error {
	stillFailing := 0
	for query := (table.Query{Partition: parked, Limit: table.MaxWrites}); ; {
		page, err := f.table.Page(ctx, query)
		if err != nil {
			return err
		}
		for _, item := range page.Items {
			if query.After = item.Sort; f.retry(ctx, item) != nil {
				stillFailing++
			}
		}
		if !page.More {
			break
		}
	}
	if stillFailing > 0 {
		return fmt.Errorf("%d still fail, and stay parked", stillFailing)
	}
	return nil
}

func (f follower) retry(ctx context.Context, item table.Item) error {
	if err := store.CheckFormat(item); err != nil {
		return err
	}
	var change table.Change
	if err := cbor.Unmarshal(item.Body, &change); err != nil {
		return err
	}
	if failed, err := f.deliver(ctx, []table.Change{change}); err != nil || len(failed) > 0 {
		return errors.Join(err, errors.New("the change failed again"))
	}
	return f.table.Commit(ctx, table.Delete(item.Key))
}
