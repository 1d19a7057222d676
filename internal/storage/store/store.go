// Package store lays the engine's records out as items of a table. It is written
// once, over the table port, and so is the same on DynamoDB and on SQLite.
package store

import (
	"context"
	"errors"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"quorate/internal/base/environment"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/workflow"
)

const cachedWorkflows = 64

// Store implements the stores of packages engine, identity and followup.
type Store struct {
	// Environment is the real one, unless it is replaced before the first call.
	Environment environment.Environment

	table table.Table
	// A workflow version never changes, so it is read once.
	workflows *lru.Cache[table.Key, *workflow.Workflow]
	// A group is read again only when the index names a newer version.
	groups *lru.Cache[string, *identity.Group]
	heads  headCache
	shards atomic.Pointer[knownShards]
}

// New makes a Store on a table.
func New(t table.Table) *Store {
	// These fail only for a size below 1.
	workflows, _ := lru.New[table.Key, *workflow.Workflow](cachedWorkflows)
	groups, _ := lru.New[string, *identity.Group](limits.MaxGroups)
	return &Store{Environment: environment.Real, table: t, workflows: workflows, groups: groups, heads: newHeadCache()}
}

// decoder reads the record in an item.
type decoder[T any] func(table.Item) (T, error)

// fetcher returns those of the keys that have an item.
type fetcher func(context.Context, []table.Key) (map[table.Key]table.Item, error)

// get returns the zero T if there is no item.
func get[T any](ctx context.Context, s *Store, key table.Key, read decoder[T]) (record T, err error) {
	item, err := s.table.Get(ctx, key)
	if errors.Is(err, table.ErrNotFound) {
		return record, nil
	}
	if err != nil {
		return record, explain(err)
	}
	return read(item)
}

// getMany returns the records that exist, in the order of their keys.
func getMany[T any](ctx context.Context, fetch fetcher, keys []table.Key, read decoder[T]) ([]T, error) {
	found, err := fetch(ctx, keys)
	if err != nil {
		return nil, err
	}
	items := make([]table.Item, 0, len(keys))
	for _, key := range keys {
		if item, ok := found[key]; ok {
			items = append(items, item)
		}
	}
	return readAll(items, read)
}

func (s *Store) items(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	switch len(keys) {
	case 0:
		return nil, nil
	case 1:
		item, err := s.table.Get(ctx, keys[0])
		if err == nil {
			return map[table.Key]table.Item{keys[0]: item}, nil
		}
		if errors.Is(err, table.ErrNotFound) {
			return map[table.Key]table.Item{}, nil
		}
		return nil, explain(err)
	}
	found, err := s.table.GetMany(ctx, keys)
	return found, explain(err)
}

// namedItems fetches items that a head names. A batch can miss one that came with that head, since it
// may see half of a commit. So only a Get is believed when it says that an item has gone with its task.
func (s *Store) namedItems(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	found, err := s.items(ctx, keys)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		if _, ok := found[key]; ok || len(keys) == 1 {
			continue
		}
		switch item, err := s.table.Get(ctx, key); {
		case err == nil:
			found[key] = item
		case !errors.Is(err, table.ErrNotFound):
			return nil, explain(err)
		}
	}
	return found, nil
}

// page returns the records under a prefix that come after the given rest of a key.
func page[T any](ctx context.Context, s *Store, prefix table.Key, after string, limit int, read decoder[T]) ([]T, bool, error) {
	query := table.Query{Partition: prefix.Partition, Prefix: prefix.Sort, Limit: limit}
	if after != "" {
		query.After = prefix.Sort + after
	}
	found, err := s.table.Page(ctx, query)
	if err != nil {
		return nil, false, explain(err)
	}
	records, err := readAll(found.Items, read)
	return records, found.More, err
}

func readAll[T any](items []table.Item, read decoder[T]) ([]T, error) {
	records := make([]T, len(items))
	for i, item := range items {
		var err error
		if records[i], err = read(item); err != nil {
			return nil, err
		}
	}
	return records, nil
}

func (s *Store) commit(ctx context.Context, writes ...table.Write) error {
	return explain(s.table.Commit(ctx, writes...))
}

// next puts an item on condition that it follows the stored version. Version 1 follows no item.
func next(item table.Item, version int64) table.Write {
	item.Version = version
	return table.Put(item).When(table.Condition{Version: version - 1})
}

// explain gives a table's error words that a caller may see, and keeps the error for the engine's retries.
func explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, table.ErrTooLarge):
		return &refusal.Error{Code: refusal.TooLarge, Message: "the change is past the limit of what one commit can store; use fewer or shorter names", Cause: err}
	case errors.Is(err, table.ErrConflict):
		return &refusal.Error{Code: refusal.Unavailable, Message: "too many others are changing this at once; try again", Cause: err}
	case errors.Is(err, table.ErrUnavailable), errors.Is(err, table.ErrInDoubt), errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return &refusal.Error{Code: refusal.Unavailable, Message: "the store is unavailable just now; try again shortly", Cause: err}
	}
	return err
}
