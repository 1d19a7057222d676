package operations

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/followup/outbox"
	"quorate/internal/storage/table"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

func metric(t *testing.T, scraper harness.Actor, series string) float64 {
	t.Helper()
	answer := scraper.SendToRoot(http.MethodGet, "/metrics", nil)
	line := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(answer.Body)
	require.NotNil(t, line, "%s is not in:\n%s", series, answer.Body)
	return harness.Must(strconv.ParseFloat(line[1], 64))(t)
}

func health(a harness.Actor) int { return a.As("").SendToRoot(http.MethodGet, "/healthz", nil).Status }

func TestMetricsTakeAViewerOrAnAdminKey(t *testing.T) {
	o := newOffice(t, testenv.SQLite(t))
	id := o.atReview("t")
	for name, c := range map[string]struct {
		harness.Actor
		status int
	}{
		"nobody": {o.As(""), 401}, "a user": {o.rita, 403}, "an agent": {o.Worker("dev"), 403}, "a token": {o.As(o.Session(id, "dev").API.Credential), 403},
		"a viewer": {o.Key(api.ViewerRole, "prometheus"), 200}, "an admin": {o.Actor, 200},
	} {
		answer := c.SendToRoot(http.MethodGet, "/metrics", nil)
		assert.Equal(t, c.status, answer.Status, name)
		assert.Equal(t, c.status == 200, strings.Contains(answer.Body, "quorate_stream_up"), name)
	}
}

func TestMetricsShowTheBacklogAndWhatWasCounted(t *testing.T) {
	o := newOffice(t, testenv.SQLite(t))
	o.Create(harness.At("approval"), harness.Assignee("dev"))
	o.Deliver()
	box := o.Server.Stack.Outbox
	box.Register(outbox.Receiver{Name: "chat"})
	box.Register(outbox.Receiver{Name: "mail"})
	require.NoError(t, box.Send(t.Context(), outbox.Message{Receiver: "chat", ID: "1"}, outbox.Message{Receiver: "chat", ID: "2"}))
	o.Clock.Advance(time.Hour)
	heal := o.Table.Fail(harness.Reads("task#"), table.ErrInvalid)
	o.Send(http.MethodGet, "/tasks/any", nil)
	heal()

	assert.EqualValues(t, 2, metric(t, o.Actor, `quorate_outbox_waiting_messages{receiver="chat"}`))
	assert.GreaterOrEqual(t, metric(t, o.Actor, `quorate_outbox_oldest_message_seconds{receiver="chat"}`), 3600.0)
	assert.Zero(t, metric(t, o.Actor, `quorate_outbox_oldest_message_seconds{receiver="mail"}`))
	assert.EqualValues(t, 1, metric(t, o.Actor, "quorate_stuck_tasks"))
	assert.EqualValues(t, 1, metric(t, o.Actor, "quorate_request_faults_total"))
}

func TestReadersThatHangShowAsLagAndThenFailTheHealthCheck(t *testing.T) {
	o := newOffice(t, testenv.SQLite(t))
	o.atReview("t")
	held, release := make(chan struct{}), make(chan struct{})
	o.Table.Before(func(c harness.Call) bool { return c.Commit && strings.HasPrefix(c.Keys[0].Partition, "list#") }, func() {
		close(held)
		<-release
	})
	o.Server.RunBackground(t)
	<-held

	o.Clock.Advance(time.Minute)
	assert.GreaterOrEqual(t, metric(t, o.Actor, "quorate_stream_lag_seconds"), 60.0)
	assert.Equal(t, http.StatusOK, health(o.Actor))
	o.Clock.Advance(2 * time.Minute)
	assert.Equal(t, http.StatusServiceUnavailable, health(o.Actor))

	close(release)
	o.Await("the lag to go", func() bool {
		return health(o.Actor) == http.StatusOK && metric(t, o.Actor, "quorate_stream_lag_seconds") == 0
	})
}

// switchable fails as the feed of a table with no stream does, until it is turned on.
type switchable struct {
	table.Feed
	on atomic.Bool
}

func (s *switchable) Follow(ctx context.Context, deliver func(context.Context, []table.Change) error) error {
	if !s.on.Load() {
		return fmt.Errorf("%w: the table needs a stream", table.ErrInvalid)
	}
	return s.Feed.Follow(ctx, deliver)
}

func TestTheHealthCheckFailsWhileThereIsNoStream(t *testing.T) {
	store := testenv.SQLite(t)
	feed := &switchable{Feed: store.Feed}
	w := harness.NewWorld(t, harness.Start(t, store, func(config *localstack.Config) { config.Feed = feed }).Admin)
	w.Await("the check to fail", func() bool { return health(w.Actor) == http.StatusServiceUnavailable })
	assert.Zero(t, metric(t, w.Actor, "quorate_stream_up"))

	w.Create()
	feed.on.Store(true)
	w.Await("the check to pass", func() bool { return health(w.Actor) == http.StatusOK })
	assert.EqualValues(t, 1, metric(t, w.Actor, "quorate_stream_up"))
}
