package main

import (
	"fmt"
	"slices"

	"quorate/internal/api"
	"quorate/internal/followup"
	"quorate/internal/policy"
)

// timeStreams times the stream's handlers by themselves, and a termination from end to end.
func timeStreams(l *lab) {
	r := l.rig()
	printHeader("Median for a batch", "3 seats, 1 record", "32 records", "100 seats, 1 record", "32 records")
	for _, c := range []struct {
		name       string
		reader     followup.Reader
		workflowID string
		cause      func(subject)
	}{
		{"dispatch: a verdict", r.dispatch, unanimous, func(s subject) { verdict(s).send() }},
		{"dispatch: a move", r.dispatch, pingPong, func(s subject) { verdict(s).send() }},
		{"terminateSessions: a removal", r.terminate, unanimous, func(s subject) {
			check(r.admin.RemoveSeat(r.ctx, s.id, policy.Reviewer, reviewer(0), ""))
		}},
	} {
		cells := []string{c.name}
		for _, seats := range []int{3, 100} {
			for _, records := range []int{1, crowd} {
				cells = append(cells, ms(burst(1, 9, func(int) func() {
					tasks := make(scene, records)
					repeat(records, func(i int) { tasks[i] = r.subject(c.workflowID, shape{seats: seats}) })
					r.catchUp()
					repeat(records, func(i int) { c.cause(tasks[i]) })
					changes := r.spy.take().changes()
					return func() { r.deliver(c.reader, changes) }
				}).median()))
			}
		}
		printRow(cells...)
	}

	s := l.small()
	printHeader("From asking for a removal to seeing the session ended", "Median", "p99")
	for _, clients := range []int{1, crowd} {
		t := burst(clients, 200, func(int) func() {
			id := s.subject(unanimous, shape{seats: 3}).id
			return func() {
				check(s.admin.RemoveSeat(s.ctx, id, policy.Reviewer, reviewer(0), ""))
				await("the session's end", func() bool {
					sessions := must(s.admin.Sessions(s.ctx, id, api.Page{})).Sessions
					return slices.ContainsFunc(sessions, func(session api.Session) bool { return session.State.Final() })
				})
			}
		})
		printRow(fmt.Sprintf("%d at once", clients), ms(t.median()), ms(t.quantile(0.99)))
	}
}
