package outbox_test

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/followup/outbox"
	"quorate/internal/storage/tablequeue"
	"quorate/internal/telemetry"
	"quorate/test/harness"
	"quorate/test/testenv"
)

func open(store testenv.Store, receiver outbox.Receiver) (*outbox.Outbox, *harness.Clock) {
	queue, clock := tablequeue.Queue{Table: store.Table}, &harness.Clock{}
	box := &outbox.Outbox{Queue: queue, Ledger: queue, Observer: telemetry.New(io.Discard), Environment: clock}
	receiver.Name = "r"
	box.Register(receiver)
	return box, clock
}

func waiting(t *testing.T, box *outbox.Outbox, receiver string) []outbox.Message {
	messages, _, err := box.Ledger.Waiting(t.Context(), receiver, 0)
	require.NoError(t, err)
	return messages
}

func TestADeliveryIsRememberedForAWeek(t *testing.T) {
	testenv.EachStore(t, func(t *testing.T, store testenv.Store) {
		var delivered []string
		box, clock := open(store, outbox.Receiver{Deliver: func(_ context.Context, m outbox.Message) error {
			delivered = append(delivered, m.ID)
			return nil
		}})
		send := func(m outbox.Message) {
			require.NoError(t, box.Send(t.Context(), m, m))
			require.Len(t, waiting(t, box, "r"), 1)
			require.NoError(t, box.Attempt(t.Context(), waiting(t, box, "r")[0]))
		}
		first := outbox.Message{Receiver: "r", ID: "first", At: clock.Now(), Once: true}
		for _, id := range []string{"day 0", "day 4", "day 8"} {
			send(first)
			send(outbox.Message{Receiver: "r", ID: id, At: clock.Now(), Once: true})
			clock.Advance(4 * 24 * time.Hour)
		}
		send(first)
		assert.Equal(t, []string{"first", "day 0", "day 4", "day 8", "first"}, delivered)
	})
}

func TestAPanicOrAnUnknownReceiverIsAFailureLikeAnyOther(t *testing.T) {
	box, clock := open(testenv.SQLite(t), outbox.Receiver{Deliver: func(context.Context, outbox.Message) error { panic("a fault") }})
	for _, receiver := range []string{"r", "renamed"} {
		require.NoError(t, box.Attempt(t.Context(), outbox.Message{Receiver: receiver, ID: "1", At: clock.Now(), Due: clock.Now()}))
		assert.Equal(t, 1, waiting(t, box, receiver)[0].Attempts)
	}
}

func TestATickSweepsInItsMinuteAndKeepsWhatAFailingSweepFound(t *testing.T) {
	box, clock := open(testenv.SQLite(t), outbox.Receiver{SweepEvery: 5 * time.Minute, Sweep: func(context.Context) ([]outbox.Message, error) {
		return []outbox.Message{{ID: "found"}}, errors.New("one repository is unreadable")
	}})
	clock.Advance(time.Until(time.Now().Truncate(time.Hour)))
	for range 10 {
		box.Tick(t.Context())
		clock.Advance(time.Minute)
	}
	backlog := harness.Must(box.Backlog(t.Context()))(t)[0]
	assert.Equal(t, 2, backlog.Waiting)
	assert.Equal(t, "one repository is unreadable", backlog.LastFailure.Reason)
}
