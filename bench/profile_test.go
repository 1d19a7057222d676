package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"sync"
	"testing"

	"quorate/internal/api"
	"quorate/internal/base/environment"
	"quorate/localstack"
)

// BenchmarkRequests runs the busiest requests with the server in this process, so that -cpuprofile sees it.
func BenchmarkRequests(b *testing.B) {
	l := newLab(b.Context())
	defer l.close()
	storage := must(localstack.OpenStorage(l.ctx, localstack.Folder(l.folder()), ""))
	defer func() { check(storage.Close()) }()
	stack, key := embed(l.ctx, storage.Table, storage.Feed, environment.Real)
	server := httptest.NewServer(stack.Handler)
	defer server.Close()
	s := (&site{ctx: l.ctx, admin: newClient(server.URL, key)}).furnish()

	for _, c := range []struct {
		name, workflowID string
		build            func(subject) request
	}{{"snapshot", unanimous, snapshot}, {"verdict", unanimous, verdict}, {"move", pingPong, verdict}, {"mcp", unanimous, toolVerdict}} {
		for _, seats := range []int{3, 100} {
			b.Run(fmt.Sprintf("%s/%dseats", c.name, seats), func(b *testing.B) {
				sendInLoop(b, c.build(s.subject(c.workflowID, shape{seats, seats - 1})))
			})
		}
	}
	for name, task := range map[string]func() subject{
		"threshold": func() subject { return s.subject(unanimous, shape{manyRequirements, manyRequirements - 1}) },
		"wide":      func() subject { return s.atWideGate(0) },
		"paths":     func() subject { return s.atWideGate(manyPaths) },
		"group":     func() subject { return s.atGroupGate(1000) },
	} {
		b.Run("gate/"+name, func(b *testing.B) { sendInLoop(b, verdict(task())) })
	}

	// The rest need the stream.
	background, stop := context.WithCancel(b.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { stack.Run(background) })
	cycles := s.cycles(api.MaxWaitSeconds)
	b.Run("cycle", func(b *testing.B) {
		b.ReportAllocs()
		burst(crowd, b.N, cycles)
		s.settle()
	})
	filled := sync.OnceValue(func() *site { return s.fill(fewTasks) })
	b.Run("list", func(b *testing.B) {
		sendInLoop(b, rest(filled().admin, "GET /tasks", ""))
	})
	b.Run("search", func(b *testing.B) { sendInLoop(b, rest(filled().admin, "GET /tasks?q=task+500", "")) })
}

func sendInLoop(b *testing.B, r request) {
	b.ReportAllocs()
	for b.Loop() {
		r.send()
	}
}
