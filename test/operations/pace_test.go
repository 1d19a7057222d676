package operations

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/storage/table"
	"quorate/internal/task"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// stillClock moves only when it is told to.
type stillClock struct {
	harness.Clock
	nanoseconds atomic.Int64
}

func (c *stillClock) Now() time.Time { return time.Unix(2e9, c.nanoseconds.Load()) }

func TestRequestsWaitToCommitWhileTheFeedIsBehind(t *testing.T) {
	type scene struct {
		clock         *stillClock
		release, stop func()
		breakTheTable func()
	}
	for name, letGo := range map[string]func(scene){
		"until it catches up":        func(s scene) { s.release() },
		"until its record is parked": func(s scene) { s.breakTheTable(); s.release() },
		"until it stops":             func(s scene) { s.stop() },
		"but not for long":           func(s scene) { s.clock.nanoseconds.Add(int64(2 * time.Second)) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			store, clock := testenv.SQLite(t), &stillClock{}
			slow := &harness.Table{Table: store.Table}
			server := harness.Serve(t, store, func(c *localstack.Config) { c.Table, c.Environment, c.MaxLag = slow, clock, time.Second })
			w := harness.NewWorld(t, server.Admin)
			w.Agents("dev", "ada")
			id := w.Create(harness.Assignee("dev")).ID
			dev := w.Worker("dev")
			turn := harness.Must(dev.API.ClaimRun(t.Context(), api.RunClaim{TaskID: id}))(t)

			reached, released := make(chan struct{}), make(chan struct{})
			reach := sync.OnceFunc(func() { close(reached) })
			slow.Intercept(func(ctx context.Context, call harness.Call) error {
				if writesList(call) {
					reach()
					select {
					case <-released:
					case <-ctx.Done():
					}
				}
				return nil
			})
			stop := server.RunBackground(t)
			<-reached
			harness.Must(w.API.EditTask(t.Context(), id, api.TaskEdit{Title: new("In time")}))(t)
			assert.Zero(t, metric(t, w.Actor, "quorate_stream_held_seconds_total"))

			clock.nanoseconds.Add(int64(2 * time.Second))
			edited := make(chan error, 1)
			go func() {
				_, err := w.API.EditTask(t.Context(), id, api.TaskEdit{Title: new("Held")})
				edited <- err
			}()
			w.Await("the edit to wait", func() bool { return metric(t, w.Actor, "quorate_stream_held_requests") == 1 })
			assert.EqualValues(t, 2, metric(t, w.Actor, "quorate_stream_lag_seconds"))

			// None of these waits, though each is on the same task.
			harness.Must(w.API.As(turn.Token).Heartbeat(t.Context(), id))(t)
			assert.Nil(t, harness.Must(dev.API.ClaimRun(t.Context(), api.RunClaim{TaskID: id}))(t))
			own := harness.Must(server.Stack.Engine.Maintain(t.Context(), id, task.Reassign{AgentID: "ada"}))(t)
			assert.True(t, own.Changed)
			assert.Equal(t, "In time", w.Task(id).Title)

			letGo(scene{clock, func() { close(released) }, stop, func() { slow.Fail(writesList, table.ErrInvalid) }})
			require.NoError(t, <-edited)
			assert.Equal(t, "Held", w.Task(id).Title)
			assert.Zero(t, metric(t, w.Actor, "quorate_stream_held_requests"))
		})
	}
}
