package main

import (
	"context"
	"crypto/rand"
	"io"
	"sync"

	"quorate/internal/api"
	"quorate/internal/base/environment"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/localstack"
)

var secret = rand.Text() + rand.Text()

// embed makes a stack in this process, with nothing running in the background, and returns an admin key for it.
func embed(ctx context.Context, t table.Table, feed table.Feed, env environment.Environment) (*localstack.Stack, string) {
	stack := localstack.New(localstack.Config{Table: t, Feed: feed, Secrets: identity.FixedSecret([]byte(secret)), Recorder: telemetry.New(io.Discard), Environment: env})
	return stack, must(stack.Directory.CreateKey(ctx, identity.Operator(), api.NewKey{Role: api.AdminRole, Subject: "admin"})).Secret
}

// traffic is what went to and from a table.
type traffic struct {
	// gets holds the keys of each read by key.
	gets    [][]table.Key
	commits [][]table.Write
	// reads holds the size of each read that DynamoDB would bill: an item, or a page.
	reads []int
	calls int
}

// spy is a table that notes its traffic.
type spy struct {
	table.Table
	mu   sync.Mutex
	seen traffic
}

// take returns the traffic since it was last called.
func (s *spy) take() (seen traffic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	seen, s.seen = s.seen, traffic{}
	return seen
}

func (s *spy) note(record func(*traffic)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen.calls++
	record(&s.seen)
}

func (s *spy) Get(ctx context.Context, key table.Key) (table.Item, error) {
	item, err := s.Table.Get(ctx, key)
	s.note(func(t *traffic) { t.gets, t.reads = append(t.gets, []table.Key{key}), append(t.reads, item.Size()) })
	return item, err
}

func (s *spy) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	items, err := s.Table.GetMany(ctx, keys)
	s.note(func(t *traffic) {
		t.gets = append(t.gets, keys)
		for _, key := range keys {
			t.reads = append(t.reads, items[key].Size())
		}
	})
	return items, err
}

func (s *spy) Page(ctx context.Context, query table.Query) (table.Page, error) {
	page, err := s.Table.Page(ctx, query)
	size := 0
	for _, item := range page.Items {
		size += item.Size()
	}
	s.note(func(t *traffic) { t.reads = append(t.reads, size) })
	return page, err
}

func (s *spy) Commit(ctx context.Context, writes ...table.Write) error {
	s.note(func(t *traffic) { t.commits = append(t.commits, writes) })
	return s.Table.Commit(ctx, writes...)
}
