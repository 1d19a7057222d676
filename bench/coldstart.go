package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"sync/atomic"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"quorate/internal/policy"
	"quorate/internal/storage/streamrecord"
)

// invocation is a program, and an event for it.
type invocation struct {
	pkg   string
	event []byte
}

// timeColdStarts times each function from exec to its first answer, then keeps it busy on a large task and reads its peak memory.
func timeColdStarts(l *lab) {
	r := l.rig()
	var calls atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	aws := httptest.NewServer(standInAWS(r.spy.Table, webhookSettings(receiver.URL), &calls))
	defer aws.Close()
	small, large := r.invocations(shape{3, 2}), r.invocations(shape{100, 99})

	var programs []string
	for _, each := range small {
		programs = append(programs, l.build(each.pkg))
	}
	ready, answered, firstCalls := make([]timing, len(small)), make([]timing, len(small)), make([]int64, len(small))
	for range 100 {
		for i, first := range small {
			calls.Store(0)
			l.inSandbox(programs[i], aws.URL, func(s *sandbox) {
				s.invoke(first.event)
				answered[i].samples = append(answered[i].samples, time.Since(s.started))
				ready[i].samples = append(ready[i].samples, s.askedAt().Sub(s.started))
			})
			firstCalls[i] = calls.Load()
		}
	}

	printHeader("Function", "Size", "Exec to ready", "Ratio", "To first answer", "Ratio", "AWS calls in it", "Peak memory")
	for i, busy := range large {
		l.inSandbox(programs[i], aws.URL, func(s *sandbox) {
			for range 200 {
				s.invoke(busy.event)
			}
			printRow(path.Base(busy.pkg), fmt.Sprintf("%.1f MB", float64(must(os.Stat(programs[i])).Size())/1e6),
				ms(ready[i].median()), ratio(ready[i].median(), ready[0].median()),
				ms(answered[i].median()), ratio(answered[i].median(), answered[0].median()),
				fmt.Sprint(firstCalls[i]), megabytes(s.pid, "VmHWM"))
		})
	}
}

// invocations returns work for the minimal function, and then for each of Quorate's.
func (r *rig) invocations(size shape) []invocation {
	task, other := r.subject(unanimous, size), r.subject(unanimous, size)
	r.catchUp()
	check(r.admin.RemoveSeat(r.ctx, other.id, policy.Reviewer, reviewer(size.seats-1), ""))
	records := must(json.Marshal(streamrecord.Event(r.spy.take().changes())))
	asAdmin := func(route, body string) []byte { return onTask(r.admin, route, body)(task).proxyEvent() }

	return []invocation{
		{"./bench/minimal", snapshot(task).proxyEvent()},
		{"./functions/recordDecision", verdict(task).proxyEvent()},
		{"./functions/quorumSnapshot", snapshot(task).proxyEvent()},
		{"./functions/claimSeat", asAdmin("POST /seats", `{"role":"watcher","agent_profile_id":"`+reviewer(0)+`"}`)},
		{"./functions/reassign", asAdmin("POST /reassign", `{"agent_profile_id":"spare"}`)},
		{"./functions/mcp", toolVerdict(task).proxyEvent()},
		{"./functions/api", asAdmin("GET ", "")},
		{"./functions/terminateSessions", records},
		{"./functions/dispatch", records},
		{"./functions/notify", must(os.ReadFile("events/notify.json"))},
		{"./functions/sweep", []byte("{}")},
	}
}

// proxyEvent returns the request as API Gateway would hand it over.
func (r request) proxyEvent() []byte {
	return must(json.Marshal(events.APIGatewayProxyRequest{
		HTTPMethod: r.method, Path: r.path, Resource: r.path, MultiValueHeaders: r.header(), Body: string(r.body),
	}))
}
