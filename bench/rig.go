package main

import (
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"time"

	"quorate/internal/base/environment"
	"quorate/internal/followup"
	"quorate/internal/storage/table"
	"quorate/localstack"
)

// rig is a site inside this process, whose table is watched and whose stream is delivered by hand.
type rig struct {
	*site
	spy                 *spy
	stack               *localstack.Stack
	clock               *clock
	dispatch, terminate followup.Reader
}

// clock is the real one, set ahead.
type clock struct {
	environment.Environment
	ahead atomic.Int64
}

func (c *clock) Now() time.Time { return c.Environment.Now().Add(time.Duration(c.ahead.Load())) }

func (l *lab) rig() *rig {
	storage := must(localstack.OpenStorage(l.ctx, localstack.Folder(l.folder()), ""))
	watched, clock := &spy{Table: storage.Table}, &clock{Environment: environment.Real}
	stack, key := embed(l.ctx, watched, storage.Feed, clock)
	server := httptest.NewServer(stack.Handler)
	l.cleanup = append(l.cleanup, func() {
		server.Close()
		check(storage.Close())
	})
	r := &rig{
		site: (&site{ctx: l.ctx, admin: newClient(server.URL, key)}).furnish(), spy: watched, stack: stack, clock: clock,
		dispatch: stack.Followup.DispatchReader(nil), terminate: stack.Followup.SessionReader(),
	}
	r.spy.take()
	return r
}

// changes returns the stream records that the traffic would make.
func (t traffic) changes() (changes []table.Change) {
	for _, commit := range t.commits {
		for _, write := range commit {
			if write.Item.Signal != "" {
				changes = append(changes, table.Change{Sequence: strconv.Itoa(len(changes)), Item: write.Item})
			}
		}
	}
	return changes
}

func (r *rig) deliver(reader followup.Reader, changes []table.Change) {
	if failed := reader.Read(r.ctx, changes); len(failed) > 0 {
		panic("a stream record failed")
	}
}

// catchUp dispatches all that has been committed since the spy was last asked.
func (r *rig) catchUp() {
	r.deliver(r.dispatch, r.spy.take().changes())
	r.spy.take()
}
