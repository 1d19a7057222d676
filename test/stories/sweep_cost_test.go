package stories

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
	"quorate/test/testenv"
)

func TestASweepCostsWhatIsDueAndNotWhatIsRunning(t *testing.T) {
	t.Parallel()
	w := harness.NewLocal(t, testenv.SQLite(t))
	callsOfASweep := func() int64 {
		var calls atomic.Int64
		w.Deliver()
		defer w.Table.Intercept(func(_ context.Context, call harness.Call) error {
			// A process reads the number of shards now and then, whatever is due.
			if !harness.Reads("shards")(call) {
				calls.Add(1)
			}
			return nil
		})()
		require.NoError(t, w.Server.Stack.Followup.Sweep(t.Context()))
		return calls.Load()
	}
	w.Sweep() // The first one also checks the stored format.
	idle := callsOfASweep()

	// Each lease is renewed three times in its length, so every sweep comes after the end that the last one saw.
	w.Agents("dev")
	dev := w.Worker("dev")
	var turns []*api.Turn
	for range 20 {
		turns = append(turns, harness.Must(dev.API.ClaimRun(t.Context(), api.RunClaim{TaskID: w.Create(harness.Assignee("dev")).ID, LeaseSeconds: 60}))(t))
	}
	renew := func(turns []*api.Turn) {
		for _, turn := range turns {
			harness.Must(w.API.As(turn.Token).Heartbeat(t.Context(), turn.Run.TaskID))(t)
		}
	}
	for range 3 {
		for range 3 {
			w.Clock.Advance(20 * time.Second)
			renew(turns)
		}
		assert.Equal(t, idle+2, callsOfASweep(), "one call for all the heads, and one for all the leases")
	}

	w.Clock.Advance(40 * time.Second)
	renew(turns[1:])
	w.Clock.Advance(40 * time.Second)
	assert.Equal(t, idle+3, callsOfASweep(), "and a commit for the one worker that has gone quiet")
	assert.NotEqual(t, api.Held, w.Runs(turns[0].Run.TaskID)[0].Status)
}
