package main

import (
	"fmt"
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/cli/client"
)

const (
	overloadClients = 128
	overloadTime    = 40 * time.Second
)

// timeOverload has clients write as fast as they can, and meanwhile times how long a new run takes to show in an inbox.
func timeOverload(l *lab) {
	printHeader("128 clients for 40 s", "Requests a second", "p99", "Inbox lag: median", "longest", "at the end")
	for _, c := range []struct {
		name string
		op   func(*site) operation
	}{
		{"Create tasks", func(s *site) operation {
			return func(int) func() { return func() { must(s.admin.CreateTask(s.ctx, newTask(unanimous, 3))) } }
		}},
		{"Verdicts that move their task", func(s *site) operation { return s.scene(pingPong, shape{seats: 3}, overloadClients).each(verdict) }},
	} {
		s := l.serve().furnish()
		op, spare := c.op(s), s.agent("spare")
		var requests, lags timing
		end := time.Now().Add(overloadTime)
		samples := make([][]time.Duration, overloadClients)
		requests.elapsed = burst(overloadClients+1, overloadClients+1, func(client int) func() {
			return func() {
				for time.Now().Before(end) {
					if client == overloadClients {
						lags.samples = append(lags.samples, s.inboxLag(spare))
						continue
					}
					action, began := op(client), time.Now()
					action()
					samples[client] = append(samples[client], time.Since(began))
				}
			}
		}).elapsed
		requests.samples = slices.Concat(samples...)
		printRow(c.name, fmt.Sprintf("%.0f", requests.perSecond()), ms(requests.quantile(0.99)), ms(lags.median()), ms(lags.quantile(1)), ms(lags.samples[len(lags.samples)-1]))
		s.stop()
	}
}

// inboxLag times a run of the agent "spare", from the answer that queues it to its showing in the inbox.
func (s *site) inboxLag(spare client.Client) time.Duration {
	id := must(s.admin.CreateTask(s.ctx, api.NewTask{Title: "Probe", Assignee: "spare"})).ID
	began := time.Now()
	await("the inbox", func() bool {
		time.Sleep(askAgainAfter)
		return slices.ContainsFunc(must(spare.Inbox(s.ctx, api.Page{})).Runs, func(run api.Run) bool { return run.TaskID == id })
	})
	lag := time.Since(began)
	check(s.admin.DeleteTask(s.ctx, id))
	return lag
}
