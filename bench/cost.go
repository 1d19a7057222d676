package main

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"quorate/internal/api"
	"quorate/internal/assembly/outbound"
	"quorate/internal/cli/client"
	"quorate/internal/followup"
	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
)

// List prices in us-east-1, in dollars a million.
const (
	writeUnitPrice  = 0.625
	readUnitPrice   = 0.125
	gatewayPrice    = 3.50
	invocationPrice = 0.20
	gbSecondPrice   = 13.33
	// An event is put on the outbox's queue, taken from it and deleted, and is then put on the bus.
	eventPrice = 3*0.40 + 1.00

	// An invocation is assumed to take 10 ms and 10 more for each call of the table, at 256 MB.
	callSeconds = 0.010
	functionGB  = 0.25
)

// bill is what some work would use on AWS.
type bill struct{ requests, invocations, calls, writeUnits, readUnits, events int }

func (b *bill) add(t traffic) {
	b.calls += t.calls
	for _, size := range t.reads {
		b.readUnits += units(size, 4096)
	}
	for _, commit := range t.commits {
		for _, write := range commit {
			size := units(write.Item.Size(), 1024)
			if inTransaction := len(commit) > 1 && !write.Alone; inTransaction {
				size *= 2
			}
			b.writeUnits += size
		}
	}
}

func units(size, unit int) int { return max((size+unit-1)/unit, 1) }

func (b bill) dollarsAMillion() float64 {
	compute := float64(b.invocations+b.calls) * callSeconds * functionGB * gbSecondPrice
	return float64(b.requests)*gatewayPrice + float64(b.invocations)*invocationPrice + compute +
		float64(b.writeUnits)*writeUnitPrice + float64(b.readUnits)*readUnitPrice
}

// dollarsWithBus adds an EventBridge receiver, for which each event is one more invocation and call.
func (b bill) dollarsWithBus() float64 {
	b.invocations, b.calls = b.invocations+b.events, b.calls+b.events
	return b.dollarsAMillion() + float64(b.events)*eventPrice
}

// meter bills requests, and the stream's work after each. Every record and every event is an invocation of its own, which is the dearest case.
type meter struct {
	*rig
	sent                       atomic.Int64
	direct, overall, idleSweep bill
	sharded                    shardedWrites
}

func (l *lab) meter() *meter {
	m := &meter{rig: l.rig(), sharded: shardedWrites{}}
	m.admin.HTTP = &http.Client{Transport: m}
	return m
}

func (m *meter) RoundTrip(r *http.Request) (*http.Response, error) {
	m.sent.Add(1)
	return http.DefaultTransport.RoundTrip(r)
}

// charge bills the requests made since it was last called.
func (m *meter) charge() {
	requests, t := int(m.sent.Swap(0)), m.spy.take()
	m.direct.add(t)
	m.overall.add(t)
	m.overall.requests += requests
	m.overall.invocations += requests
	m.follow(t)
}

// follow bills the stream's work on what some traffic has committed.
func (m *meter) follow(t traffic) {
	m.sharded.add(t)
	invoke := func(reader followup.Reader, change table.Change) {
		m.deliver(reader, []table.Change{change})
		work := m.spy.take()
		m.overall.add(work)
		m.overall.invocations++
		m.follow(work)
	}
	for _, change := range t.changes() {
		if change.Item.Signal != followup.SignalEntry {
			invoke(m.terminate, change)
		}
		if change.Item.Signal == followup.SignalRecheck {
			continue
		}
		invoke(m.dispatch, change)
		for _, event := range must(new(store.Store).EntryIn(change.Item)).Events {
			if slices.Contains(outbound.BusEvents, event.Action) {
				m.overall.events++
			}
		}
	}
}

// reset forgets the cost of setting a scene.
func (m *meter) reset() {
	m.charge()
	m.direct, m.overall, m.sharded = bill{}, bill{}, shardedWrites{}
}

// countCost counts what work would use on AWS, from the sizes of the real items, and prices it.
func countCost(l *lab) {
	m := l.meter()
	// A process's first sweeps also look for data to upgrade.
	for range 3 {
		m.clock.ahead.Add(int64(sweepEvery))
		m.reset()
		m.sweep()
	}
	m.idleSweep = m.direct
	agents := map[string]client.Client{}
	for _, id := range []string{reviewer(0), reviewer(1), reviewer(2)} {
		agents[id] = m.agent(id)
	}
	claim := func(agentID, taskID string) subject {
		turn := must(agents[agentID].ClaimRun(m.ctx, api.RunClaim{TaskID: taskID}))
		m.charge()
		return subject{taskID, m.admin.As(turn.Token)}
	}
	atGate := func() string { return must(m.admin.CreateTask(m.ctx, newTask(unanimous, 3))).ID }

	printHeader("Work", "Requests", "Table calls", "Write units", "Read units", "With the stream: write", "read", "A million", "Events", "With them on a bus")
	report := func(name string, work func()) {
		m.reset()
		work()
		m.charge()
		printRow(name, fmt.Sprint(m.overall.requests), fmt.Sprint(m.direct.calls), fmt.Sprint(m.direct.writeUnits), fmt.Sprint(m.direct.readUnits),
			fmt.Sprint(m.overall.writeUnits), fmt.Sprint(m.overall.readUnits), fmt.Sprintf("$%.2f", m.overall.dollarsAMillion()),
			fmt.Sprint(m.overall.events), fmt.Sprintf("$%.2f", m.overall.dollarsWithBus()))
	}

	first := claim(reviewer(0), atGate())
	report("Snapshot", snapshot(first).send)
	report("Verdict, with a run token", verdict(first).send)
	report("Verdict that supersedes one", verdict(first).send)
	report("Verdict that also clears an unclaimed run", verdict(m.subject(unanimous, shape{seats: 3})).send)
	verdict(claim(reviewer(1), first.id)).send()
	report("Verdict that moves the task", verdict(claim(reviewer(2), first.id)).send)

	// The sweeps below must find nothing else that is due.
	for _, task := range must(m.admin.Tasks(m.ctx, api.TaskFilter{}, api.Page{})).Tasks {
		check(m.admin.DeleteTask(m.ctx, task.ID))
	}
	team := m.team(0)
	team.step, team.claim = m.charge, func(agent client.Client, taskID string) *api.Turn {
		return must(agent.ClaimRun(m.ctx, api.RunClaim{TaskID: taskID}))
	}
	report("A whole cycle: work, two reviews, a person's approval", team.cycle)
	ofQuickCycle := m.sharded
	claimAtOnce := team.claim
	team.claim = func(agent client.Client, taskID string) *api.Turn {
		turn := claimAtOnce(agent, taskID)
		connectOverMCP(m.admin.As(turn.Token))
		tool(m.admin.As(turn.Token), "get_task_context", "{}").send()
		return m.holdFor(turnTime, turn)
	}
	report("The same, with three five-minute turns: heartbeats, sweeps, MCP handshakes and get_task_context", team.cycle)
	printShardsNeeded(ofQuickCycle, m.sharded)
}

const (
	turnTime = 5 * time.Minute
	// sweepEvery is the template's schedule.
	sweepEvery = time.Minute
)

// holdFor keeps a turn going as a worker does, with a heartbeat at each third of its lease. It bills what the turn adds to the sweeps.
func (m *meter) holdFor(length time.Duration, turn *api.Turn) *api.Turn {
	beatEvery := time.Duration(turn.LeaseSeconds) * time.Second / 3
	for held := time.Second; held <= length; held += time.Second {
		m.clock.ahead.Add(int64(time.Second))
		if held%beatEvery == 0 {
			must(m.admin.As(turn.Token).Heartbeat(m.ctx, turn.Run.TaskID))
		}
		m.charge()
		if held%sweepEvery == 0 {
			m.sweep()
		}
	}
	return turn
}

// sweep leaves out what every sweep reads, whatever is due.
func (m *meter) sweep() {
	check(m.stack.Followup.Sweep(m.ctx))
	m.charge()
	for _, b := range []*bill{&m.direct, &m.overall} {
		b.calls, b.readUnits = b.calls-m.idleSweep.calls, b.readUnits-m.idleSweep.readUnits
	}
}
