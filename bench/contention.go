package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"quorate/internal/api"
	"quorate/internal/assembly"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/storage/table"
	"quorate/internal/task"
	"quorate/internal/telemetry"
)

const (
	callDelay        = 5 * time.Millisecond
	spuriousConflict = 0.1
)

// distant is a table that is slow, and that cancels a commit which overlaps another, as DynamoDB does, and some that do not.
type distant struct {
	table.Table
	committing sync.Mutex
	commits    atomic.Int64
}

func (d *distant) Get(ctx context.Context, key table.Key) (table.Item, error) {
	time.Sleep(callDelay / 2)
	defer time.Sleep(callDelay / 2)
	return d.Table.Get(ctx, key)
}

func (d *distant) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	time.Sleep(callDelay / 2)
	defer time.Sleep(callDelay / 2)
	return d.Table.GetMany(ctx, keys)
}

func (d *distant) Commit(ctx context.Context, writes ...table.Write) error {
	d.commits.Add(1)
	time.Sleep(callDelay / 2)
	if rand.Float64() < spuriousConflict || !d.committing.TryLock() {
		time.Sleep(callDelay / 2)
		return table.ErrConflict
	}
	defer d.committing.Unlock()
	defer time.Sleep(callDelay / 2)
	return d.Table.Commit(ctx, writes...)
}

// timeContention has 32 voters decide on one task at once, each through an engine of its own, as on Lambda.
func timeContention(l *lab) {
	const tasks = 20
	r := l.rig()
	slow := &distant{Table: r.spy.Table}
	engines := make([]*engine.Engine, crowd)
	for i := range engines {
		engines[i] = assembly.Assemble(slow, identity.FixedSecret([]byte(secret)), telemetry.New(io.Discard), nil).Engine
	}

	var all timing
	for range tasks {
		id := must(r.admin.CreateTask(r.ctx, newTask(unanimous, crowd))).ID
		var voters atomic.Int64
		t := burst(crowd, crowd, func(client int) func() {
			token := must(r.admin.OpenSession(r.ctx, id, api.NewSession{AgentID: reviewer(client)})).Token
			voters.Add(1)
			await("the other voters", func() bool { return voters.Load() == crowd })
			return func() {
				e := engines[client]
				must(e.Record(r.ctx, must(e.Authenticate(r.ctx, token)), id, task.ApproveOrReject("approved", reason())))
			}
		})
		if step := must(r.admin.Task(r.ctx, id)).StepID; step != "done" {
			panic("32 approvals left the task at " + step)
		}
		all.samples = append(all.samples, t.samples...)
	}
	printHeader("Verdicts, all successful", "Median", "p99", "Attempts for each")
	printRow(fmt.Sprint(len(all.samples)), ms(all.median()), ms(all.quantile(0.99)), fmt.Sprintf("%.1f", float64(slow.commits.Load())/float64(len(all.samples))))
}
