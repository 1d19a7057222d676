package localstack

import (
	"context"
	"slices"
	"sync"
	"time"

	"quorate/internal/followup"
	"quorate/internal/storage/table"
)

const (
	// longestHold is the most that a request waits. It is well inside web.RequestTime.
	longestHold = 2 * time.Second
	// A feed that has neither begun nor ended a batch for stoppedAfter would gain nothing from a wait.
	stoppedAfter = 5 * time.Second
	// A commit that has not been delivered after lostAfter is no longer waited for.
	lostAfter = 10 * time.Second
	// holdCheck is how often a waiting request sees whether one of those times has passed.
	holdCheck = 100 * time.Millisecond
)

// pacer is a table that knows which of this process's journal entries the feed has yet to deliver, and holds requests back while one is late.
type pacer struct {
	table.Table
	now    func() time.Time
	maxLag time.Duration

	mu sync.Mutex
	// written is oldest first, and may still have entries that are no longer undelivered.
	written     []writtenEntry
	undelivered map[table.Key]bool
	// movedAt is zero after a failure of the feed.
	movedAt time.Time
	// moved is closed, and replaced, when there is news of the feed.
	moved   chan struct{}
	held    int
	heldFor time.Duration
}

type writtenEntry struct {
	key table.Key
	at  time.Time
}

func newPacer(t table.Table, now func() time.Time, maxLag time.Duration) *pacer {
	return &pacer{Table: t, now: now, maxLag: maxLag, undelivered: map[table.Key]bool{}, moved: make(chan struct{})}
}

// Commit notes an entry before it is written, since the feed may deliver it before the commit returns.
func (p *pacer) Commit(ctx context.Context, writes ...table.Write) error {
	i := slices.IndexFunc(writes, func(w table.Write) bool {
		return w.Item.Signal == followup.SignalEntry || w.Item.Signal == followup.SignalLoss
	})
	if i < 0 {
		return p.Table.Commit(ctx, writes...)
	}
	key := writes[i].Item.Key
	p.mu.Lock()
	p.trim()
	p.written, p.undelivered[key] = append(p.written, writtenEntry{key, p.now()}), true
	p.mu.Unlock()

	err := p.Table.Commit(ctx, writes...)
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.undelivered, key)
	}
	return err
}

// advance notes that the feed is moving, and is done with some changes.
func (p *pacer) advance(done ...table.Change) { p.report(p.now(), done) }

func (p *pacer) fail() { p.report(time.Time{}, nil) }

func (p *pacer) report(movedAt time.Time, done []table.Change) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, change := range done {
		delete(p.undelivered, change.Item.Key)
	}
	close(p.moved)
	p.movedAt, p.moved = movedAt, make(chan struct{})
}

func (p *pacer) trim() {
	for len(p.written) > 0 && (!p.undelivered[p.written[0].key] || p.now().Sub(p.written[0].at) > lostAfter) {
		delete(p.undelivered, p.written[0].key)
		p.written = p.written[1:]
	}
}

func (p *pacer) behind() bool {
	p.trim()
	return len(p.written) > 0 && p.now().Sub(p.written[0].at) > p.maxLag && p.now().Sub(p.movedAt) < stoppedAfter
}

// hold waits while the feed is behind, and reports whether it waited.
func (p *pacer) hold(ctx context.Context) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.behind() {
		return false
	}
	began := p.now()
	p.held++
	for p.behind() && p.now().Sub(began) < longestHold && ctx.Err() == nil {
		moved := p.moved
		p.mu.Unlock()
		select {
		case <-moved:
		case <-time.After(holdCheck):
		}
		p.mu.Lock()
	}
	p.held--
	p.heldFor += max(p.now().Sub(began), 0)
	return true
}

// holds returns how many requests wait now, and how long all have waited.
func (p *pacer) holds() (int, time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.held, p.heldFor
}
