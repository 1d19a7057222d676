// Package tablequeue keeps the outbox's queue and ledger in the table. Each receiver has a partition of its own.
// It is apart from package store, so that the functions that send nothing do not link the outbox.
package tablequeue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"quorate/internal/followup/outbox"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
)

// The kinds of item, each of which starts a sort key. A time follows, so that the oldest come first.
const (
	waiting   = "waiting#"
	givenUp   = "given-up#"
	delivered = "delivered#"
)

// keptFor is how long the kinds that nothing else removes are kept.
var keptFor = map[string]time.Duration{givenUp: 30 * 24 * time.Hour, delivered: 7 * 24 * time.Hour}

// perCommit messages of the largest size fit in one commit.
const perCommit = table.MaxCommitBytes / table.MaxItemBytes

// Queue is an outbox.Queue and an outbox.Ledger.
type Queue struct{ Table table.Table }

func partition(receiver string) string { return "outbox#" + receiver }

func stamp(kind string, at time.Time) string { return fmt.Sprintf("%s%016x#", kind, at.UnixMicro()) }

func key(kind string, at time.Time, m outbox.Message) table.Key {
	return table.Key{Partition: partition(m.Receiver), Sort: stamp(kind, at) + m.ID}
}

func failureKey(receiver string) table.Key {
	return table.Key{Partition: partition(receiver), Sort: "failure"}
}

func put(key table.Key, record any) table.Write {
	body, _ := json.Marshal(record) // It fails only for a time outside the years 0 to 9999.
	return table.Put(table.Item{Key: key, Format: store.Format, Body: body})
}

func decode(item table.Item, record any) error {
	return errors.Join(store.CheckFormat(item), json.Unmarshal(item.Body, record))
}

// Add stores messages under the time at which each is due.
func (q Queue) Add(ctx context.Context, messages ...outbox.Message) error {
	var writes []table.Write
	seen := map[table.Key]bool{}
	for _, m := range messages {
		if k := key(waiting, m.Due, m); !seen[k] {
			seen[k], writes = true, append(writes, put(k, m))
		}
	}
	for batch := range slices.Chunk(writes, perCommit) {
		if err := q.Table.Commit(ctx, batch...); err != nil {
			return err
		}
	}
	return nil
}

// Postpone moves a message in one commit.
func (q Queue) Postpone(ctx context.Context, m, later outbox.Message) error {
	from, to := key(waiting, m.Due, m), key(waiting, later.Due, later)
	if from == to {
		return q.Table.Commit(ctx, put(to, later))
	}
	return q.Table.Commit(ctx, table.Delete(from), put(to, later))
}

// Remove takes a message out of the queue, if it is there.
func (q Queue) Remove(ctx context.Context, m outbox.Message) error {
	return q.Table.Commit(ctx, table.Delete(key(waiting, m.Due, m)))
}

// Waiting returns the messages that are due first.
func (q Queue) Waiting(ctx context.Context, receiver string, limit int) ([]outbox.Message, bool, error) {
	return q.messages(ctx, receiver, waiting, limit)
}

// GivenUp returns the messages that were given up first.
func (q Queue) GivenUp(ctx context.Context, receiver string, limit int) ([]outbox.Message, bool, error) {
	return q.messages(ctx, receiver, givenUp, limit)
}

func (q Queue) messages(ctx context.Context, receiver, kind string, limit int) ([]outbox.Message, bool, error) {
	page, err := q.Table.Page(ctx, table.Query{Partition: partition(receiver), Prefix: kind, Limit: limit})
	if err != nil {
		return nil, false, err
	}
	messages := make([]outbox.Message, len(page.Items))
	for i, item := range page.Items {
		if err := decode(item, &messages[i]); err != nil {
			return nil, false, err
		}
	}
	return messages, page.More, nil
}

// KeepGivenUp files a message under its last Due, so that one that is given up again is not the one that a retry forgets.
func (q Queue) KeepGivenUp(ctx context.Context, m outbox.Message) error {
	return q.keep(ctx, givenUp, m.Due, m, m)
}

// ForgetGivenUp removes a message that GivenUp returned.
func (q Queue) ForgetGivenUp(ctx context.Context, m outbox.Message) error {
	return q.Table.Commit(ctx, table.Delete(key(givenUp, m.Due, m)))
}

// MarkDelivered remembers a message's delivery.
func (q Queue) MarkDelivered(ctx context.Context, m outbox.Message) error {
	return q.keep(ctx, delivered, m.At, m, nil)
}

// Delivered reports whether MarkDelivered has been told of a message.
func (q Queue) Delivered(ctx context.Context, m outbox.Message) (bool, error) {
	_, err := q.Table.Get(ctx, key(delivered, m.At, m))
	if errors.Is(err, table.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// keep writes an item, and removes up to two of its kind that have expired. So their number stays bounded with no sweep.
func (q Queue) keep(ctx context.Context, kind string, at time.Time, m outbox.Message, record any) error {
	if err := q.Table.Commit(ctx, put(key(kind, at, m), record)); err != nil {
		return err
	}
	oldest, err := q.Table.Page(ctx, table.Query{Partition: partition(m.Receiver), Prefix: kind, Limit: 2})
	for _, item := range oldest.Items {
		if item.Sort < stamp(kind, at.Add(-keptFor[kind])) {
			err = errors.Join(err, q.Table.Commit(ctx, table.Delete(item.Key)))
		}
	}
	return err
}

// RecordFailure replaces a receiver's last failure.
func (q Queue) RecordFailure(ctx context.Context, receiver string, failure outbox.Failure) error {
	return q.Table.Commit(ctx, put(failureKey(receiver), failure))
}

// LastFailure returns what RecordFailure was last told, or nil.
func (q Queue) LastFailure(ctx context.Context, receiver string) (*outbox.Failure, error) {
	item, err := q.Table.Get(ctx, failureKey(receiver))
	if errors.Is(err, table.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	failure := new(outbox.Failure)
	return failure, decode(item, failure)
}
