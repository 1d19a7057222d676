package main

import (
	"io"
	"net/http/httptest"
	"strconv"

	"quorate/internal/followup"
	"quorate/internal/storage/streamrecord"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/localstack"
)

// rig is a site inside this process, whose table is watched and whose stream is delivered by hand.
type rig struct {
	*site
	spy                 *spy
	dispatch, terminate followup.Handler
}

func (l *lab) rig() *rig {
	storage := must(localstack.OpenStorage(l.ctx, localstack.Folder(l.folder()), ""))
	watched := &spy{Table: storage.Table}
	stack, key := embed(l.ctx, watched, storage.Feed)
	server := httptest.NewServer(stack.Handler)
	l.cleanup = append(l.cleanup, func() {
		server.Close()
		check(storage.Close())
	})
	recorder := telemetry.New(io.Discard)
	r := &rig{
		site: (&site{ctx: l.ctx, admin: newClient(server.URL, key)}).furnish(), spy: watched,
		dispatch: followup.Dispatch(stack.Engine, recorder, nil), terminate: followup.TerminateSessions(stack.Engine, recorder),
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

func (r *rig) deliver(handler followup.Handler, changes []table.Change) {
	if response := must(handler(r.ctx, streamrecord.Event(changes))); len(response.BatchItemFailures) > 0 {
		panic("a stream record failed")
	}
}

// catchUp dispatches all that has been committed since the spy was last asked.
func (r *rig) catchUp() {
	r.deliver(r.dispatch, r.spy.take().changes())
	r.spy.take()
}
