package main

import (
	"fmt"
	"time"

	"quorate/internal/storage/store"
	"quorate/internal/waiting"
)

const (
	// boardAsksEvery is the board's pace with a server that does not wait.
	boardAsksEvery = 4 * time.Second
	month          = 730 * time.Hour
)

// countBoardCost prices a page that stays open on AWS while nothing changes, and what the stream writes to let it know.
func countBoardCost(l *lab) {
	m := l.meter()
	window := &waiting.Window{Store: store.New(m.spy), Environment: m.clock}
	m.stack.Waiters.CloseFor(window)
	id := must(m.admin.CreateTask(m.ctx, newTask(unanimous, 3))).ID
	m.charge()

	printHeader("All month", "Every", "Requests", "Table calls", "Write units", "Read units", "A month")
	report := func(name string, every time.Duration, work func()) {
		m.clock.ahead.Add(int64(time.Hour))
		m.reset()
		work()
		m.charge()
		b := m.overall
		printRow(name, every.String(), fmt.Sprint(b.requests), fmt.Sprint(b.calls), fmt.Sprint(b.writeUnits), fmt.Sprint(b.readUnits),
			fmt.Sprintf("$%.2f", b.dollarsAMillion()*float64(month/every)/1e6))
	}
	report("An open board, unchanged", boardAsksEvery, rest(m.admin, "GET /changes", "").send)
	report("An open task's page, unchanged", boardAsksEvery, rest(m.admin, "GET /tasks/"+id+"/changes", "").send)
	report("Noting that tasks change, if they never stop", waiting.WindowLength, func() { check(window.Extend(m.ctx)) })
}
