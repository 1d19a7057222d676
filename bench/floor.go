package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"quorate/internal/base/environment"
	"quorate/internal/storage/table"
	"quorate/localstack"
)

// floorPrefix is where the floor answers. At the root, its process is an ordinary server, for setting scenes.
const floorPrefix = "/floor"

// floor is the least that any server could do for a request. It lets Quorate handle each distinct request
// once, and notes its reads, its commit and its answer. After that it just repeats those, with no logic at all.
type floor struct {
	table   table.Table
	spy     *spy
	quorate http.Handler

	learning sync.Mutex
	scripts  sync.Map
}

type script struct {
	traffic
	status int
	answer []byte
}

func serveFloor(ctx context.Context, folder string) {
	storage := must(localstack.OpenStorage(ctx, localstack.Folder(folder), ""))
	defer func() { check(storage.Close()) }()
	f := &floor{table: storage.Table, spy: &spy{Table: storage.Table}}
	stack, key := embed(ctx, f.spy, storage.Feed, environment.Real)
	f.quorate = stack.Handler
	check(os.WriteFile(localstack.Folder(folder).AdminKeyPath(), []byte(key), 0o600))

	mux := http.NewServeMux()
	mux.Handle("/", stack.Handler)
	mux.Handle(floorPrefix+"/", http.StripPrefix(floorPrefix, f))
	listener := must(new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"))
	fmt.Printf("http://%s\n", listener.Addr())
	server := &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	_ = server.Serve(listener) // It ends when it is closed.
}

func (f *floor) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path + r.Header.Get("Authorization")
	found, known := f.scripts.Load(name)
	if !known {
		found = f.learn(r)
		f.scripts.Store(name, found)
	}
	s := found.(*script)
	if known {
		must(io.Copy(io.Discard, r.Body))
		f.replay(r.Context(), s)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(s.status)
	must(w.Write(s.answer))
}

func (f *floor) learn(r *http.Request) *script {
	f.learning.Lock()
	defer f.learning.Unlock()
	f.spy.take()
	answer := httptest.NewRecorder()
	f.quorate.ServeHTTP(answer, r)
	return &script{f.spy.take(), answer.Code, answer.Body.Bytes()}
}

// replay makes the reads, of which the last starts with the head, and writes that again with the next version, beside new items like the others.
func (f *floor) replay(ctx context.Context, s *script) {
	var head table.Item
	for _, keys := range s.gets {
		if len(keys) == 1 {
			head = must(f.table.Get(ctx, keys[0]))
		} else {
			head = must(f.table.GetMany(ctx, keys))[keys[0]]
		}
	}
	for _, commit := range s.commits {
		writes := slices.Clone(commit)
		for i := range writes {
			if write := &writes[i]; write.Item.Key == head.Key {
				write.Item.Version, write.If = head.Version+1, &table.Condition{Version: head.Version, Step: head.Step}
			} else {
				write.Item.Sort += strconv.FormatInt(1e9+head.Version, 10)
			}
		}
		check(f.table.Commit(ctx, writes...))
	}
}
