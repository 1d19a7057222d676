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

// pump does what Lambda's event source mappings do.
type pump struct {
	table   table.Table
	feed    table.Feed
	readers []followup.Reader
	health  *feedHealth
	pacer   *pacer
}

func (p pump) follow(ctx context.Context) error {
	err := p.feed.Follow(ctx, func(ctx context.Context, changes []table.Change) error {
		p.health.beginBatch(p.firstCommit(changes))
		p.pacer.advance()
		failed, err := p.deliver(ctx, changes)
		for _, change := range failed {
			err = errors.Join(err, p.park(ctx, change))
		}
		p.health.endBatch(err)
		p.pacer.advance(changes...)
		return err
	})
	if p.pacer.fail(); ctx.Err() == nil {
		p.health.fail(err)
	}
	return err
}

// firstCommit returns the time of a batch's first journal entry, or the present if it has none.
func (p pump) firstCommit(changes []table.Change) time.Time {
	for _, change := range changes {
		if change.Item.Signal == followup.SignalRecheck {
			continue
		}
		if entry, err := new(store.Store).EntryIn(change.Item); err == nil {
			return entry.At.Time()
		}
	}
	return p.health.now()
}

// Deliver gives changes to every reader, and returns those that any of them failed.
func (s *Stack) Deliver(ctx context.Context, changes []table.Change) ([]table.Change, error) {
	return s.pump.deliver(ctx, changes)
}

func (p pump) deliver(ctx context.Context, changes []table.Change) ([]table.Change, error) {
	failed := map[string]bool{}
	for _, reader := range p.readers {
		for _, change := range reader.Read(ctx, changes) {
			failed[change.Sequence] = true
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change table.Change) bool { return !failed[change.Sequence] }), nil
}

func (p pump) park(ctx context.Context, change table.Change) error {
	body, err := cbor.Marshal(change)
	if err != nil {
		return err
	}
	return p.table.Commit(ctx, table.Put(table.Item{Partition: parked, Sort: change.Sequence, Format: store.Format, Body: body}))
}

// retryParked gives each parked change another try.
func (p pump) retryParked(ctx context.Context) error {
	stillFailing := 0
	for query := (table.Query{Partition: parked, Limit: table.MaxWrites}); ; {
		page, err := p.table.Page(ctx, query)
		if err != nil {
			return err
		}
		for _, item := range page.Items {
			if query.After = item.Sort; p.retry(ctx, item) != nil {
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

func (p pump) retry(ctx context.Context, item table.Item) error {
	if err := store.CheckFormat(item); err != nil {
		return err
	}
	var change table.Change
	if err := cbor.Unmarshal(item.Body, &change); err != nil {
		return err
	}
	if failed, err := p.deliver(ctx, []table.Change{change}); err != nil || len(failed) > 0 {
		return errors.Join(err, errors.New("the change failed again"))
	}
	return p.table.Commit(ctx, table.Delete(item.Key))
}
