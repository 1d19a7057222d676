// Package forgeledger keeps in the table what is remembered of a forge, beside its tasks.
// It is apart from package store, so that the functions that call no forge do not link the reconciler.
package forgeledger

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"quorate/internal/followup/pullrequest"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
)

const (
	recordPrefix = "pull#"
	bookmarkKey  = "bookmark"
	unlockTime   = 2 * time.Second
)

// Ledger is a pullrequest.Ledger. Each repository has a partition, and the forge's accounts have one.
type Ledger struct {
	Table table.Table
	Forge string
}

func (l Ledger) key(repository, sort string) table.Key {
	return table.Key{Partition: "forge#" + l.Forge + "#" + strings.ToLower(repository), Sort: sort}
}

func (l Ledger) recordKey(repository string, number int) table.Key {
	return l.key(repository, recordPrefix+strconv.Itoa(number))
}

func (l Ledger) accountKey(name string) table.Key { return l.key("", "account#"+name) }

func item(key table.Key, value any) table.Item {
	body, _ := json.Marshal(value) // It fails only for a time outside the years 0 to 9999.
	return table.Item{Key: key, Format: store.Format, Body: body}
}

func decode(item table.Item, value any) error {
	return errors.Join(store.CheckFormat(item), json.Unmarshal(item.Body, value))
}

// get leaves the value alone, and returns version 0, if there is no item.
func (l Ledger) get(ctx context.Context, key table.Key, value any) (version int64, err error) {
	found, err := l.Table.Get(ctx, key)
	if errors.Is(err, table.ErrNotFound) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return found.Version, decode(found, value)
}

// all returns the values under a prefix, by the rest of their keys.
func all[T any](ctx context.Context, t table.Table, prefix table.Key) (map[string]T, error) {
	values := map[string]T{}
	for query, more := (table.Query{Partition: prefix.Partition, Prefix: prefix.Sort}), true; more; {
		page, err := t.Page(ctx, query)
		if err != nil {
			return nil, err
		}
		for _, found := range page.Items {
			var value T
			if err := decode(found, &value); err != nil {
				return nil, err
			}
			values[found.Sort[len(prefix.Sort):]], query.After = value, found.Sort
		}
		more = page.More
	}
	return values, nil
}

// Lock gives each holder a random version, so that one whose time ran out cannot unlock its successor.
func (l Ledger) Lock(ctx context.Context, repository string, now time.Time, holdFor time.Duration) (func(), error) {
	var until time.Time
	key := l.key(repository, "lock")
	version, err := l.get(ctx, key, &until)
	if err != nil || until.After(now) {
		return nil, err
	}
	lock := item(key, now.Add(holdFor))
	lock.Version = rand.Int64N(1<<53) + 1
	if err := l.Table.Commit(ctx, table.Put(lock).When(table.Condition{Version: version})); errors.Is(err, table.ErrConflict) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), unlockTime)
		defer cancel()
		_ = l.Table.Commit(ctx, table.Delete(key).When(table.Condition{Version: lock.Version})) // If this fails, the lock runs out.
	}, nil
}

// Record reads what is remembered of a pull request.
func (l Ledger) Record(ctx context.Context, repository string, number int) (record pullrequest.Record, err error) {
	_, err = l.get(ctx, l.recordKey(repository, number), &record)
	return record, err
}

// Records reads a repository's records, in any order.
func (l Ledger) Records(ctx context.Context, repository string) (records []pullrequest.Record, err error) {
	found, err := all[pullrequest.Record](ctx, l.Table, l.key(repository, recordPrefix))
	for _, record := range found {
		records = append(records, record)
	}
	return records, err
}

// Keep replaces a record.
func (l Ledger) Keep(ctx context.Context, repository string, record pullrequest.Record) error {
	return l.Table.Commit(ctx, table.Put(item(l.recordKey(repository, record.Number), record)))
}

// Forget removes a record, if there is one.
func (l Ledger) Forget(ctx context.Context, repository string, number int) error {
	return l.Table.Commit(ctx, table.Delete(l.recordKey(repository, number)))
}

// Bookmark reads how far a repository has been swept.
func (l Ledger) Bookmark(ctx context.Context, repository string) (bookmark pullrequest.Bookmark, err error) {
	_, err = l.get(ctx, l.key(repository, bookmarkKey), &bookmark)
	return bookmark, err
}

// KeepBookmark replaces it.
func (l Ledger) KeepBookmark(ctx context.Context, repository string, bookmark pullrequest.Bookmark) error {
	return l.Table.Commit(ctx, table.Put(item(l.key(repository, bookmarkKey), bookmark)))
}

// Accounts reads all that KeepAccount was given.
func (l Ledger) Accounts(ctx context.Context) (map[string]int64, error) {
	return all[int64](ctx, l.Table, l.accountKey(""))
}

// KeepAccount fails if the name has an account already.
func (l Ledger) KeepAccount(ctx context.Context, name string, id int64) error {
	account := item(l.accountKey(name), id)
	account.Version = 1
	return l.Table.Commit(ctx, table.Put(account).When(table.Condition{}))
}
