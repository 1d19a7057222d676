package waiting_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
	"quorate/internal/waiting"
	"quorate/test/harness"
)

// windowOn is another process's window on the same table.
func windowOn(w *harness.Local, clock *harness.Clock) *waiting.Window {
	return &waiting.Window{Store: store.New(w.Table), Environment: clock}
}

func TestAWindowsCursorStandsStillOnlyWhileNoChangeCanBeMissed(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		writer, reader := windowOn(w, w.Clock), windowOn(w, w.Clock)
		seen := map[string]bool{}
		isNews := func() bool {
			cursor := harness.Must(reader.Cursor(t.Context()))(t)
			defer func() { seen[cursor] = true }()
			return !seen[cursor]
		}
		assert.Equal(t, []bool{true, false}, []bool{isNews(), isNews()}, "nothing has ever changed")

		require.NoError(t, writer.Extend(t.Context()))
		assert.Equal(t, []bool{true, true}, []bool{isNews(), isNews()})
		w.Clock.Advance(waiting.WindowLength)
		assert.Equal(t, []bool{true, true}, []bool{isNews(), isNews()}, "a writer's clock may be behind")
		w.Clock.Advance(waiting.ClockMargin)
		assert.Equal(t, []bool{true, false}, []bool{isNews(), isNews()}, "a change may have followed the last read")

		require.NoError(t, writer.Extend(t.Context()))
		w.Clock.Advance(time.Hour)
		assert.Equal(t, []bool{true, false}, []bool{isNews(), isNews()}, "a whole window passed between two reads")
	})
}

func TestRivalsShareOneWriteOfAWindowAndNeverMoveItBack(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		ahead := &harness.Clock{}
		ahead.Advance(time.Hour)
		slow, rival := windowOn(w, w.Clock), windowOn(w, ahead)
		end := func() time.Time { return harness.Must(slow.Store.WindowEnd(t.Context()))(t).Time() }

		w.Table.Before(harness.Commits, func() { assert.NoError(t, rival.Extend(t.Context())) })
		require.NoError(t, slow.Extend(t.Context()))
		assert.Greater(t, end(), time.Now().Add(time.Hour-time.Minute))

		defer w.Table.Fail(harness.Commits, table.ErrInvalid)()
		require.NoError(t, windowOn(w, w.Clock).Extend(t.Context()), "a new process only reads")
		defer w.Table.Fail(harness.Anything, table.ErrInvalid)()
		require.NoError(t, slow.Extend(t.Context()), "one that knows the end makes no call")
	})
}

func TestAChangeThatTheWindowCouldNotCoverIsDeliveredAgain(t *testing.T) {
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Server.Stack.Waiters.CloseFor(windowOn(w, w.Clock))
		cursor := func() string {
			cursor, _, err := w.API.AwaitChange(t.Context(), "")
			require.NoError(t, err)
			return cursor
		}
		before := cursor()
		w.Create()
		heal := w.Table.Fail(harness.Reads("changes"), table.ErrInvalid)
		failed := w.DeliverChanges(w.TakeChanges())
		heal()
		require.Len(t, failed, 1)
		require.Equal(t, before, cursor())

		require.Empty(t, w.DeliverChanges(failed))
		assert.NotEqual(t, before, cursor())
	})
}
