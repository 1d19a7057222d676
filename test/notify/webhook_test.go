package notify_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
	"quorate/internal/followup/outbox"
	"quorate/internal/storage/table"
	"quorate/localstack"
	"quorate/test/binary"
	"quorate/test/harness"
)

const byMaya = `{id: by-maya, steps: [{id: work}, {id: review, gate: {require: [{people: [maya]}]}}, {id: done}]}`

func TestAWebhookHearsEachLineOfTheTrailOrThoseItAsksFor(t *testing.T) {
	all, ends := newHook(t), newHook(t)
	s := newStage(t, all.settings("all"), ends.settings("ends", "task_ended"))
	maya := s.Person("maya")
	id := s.Create(harness.On(s.Push(byMaya)), harness.At("review")).ID
	maya.Approve(id)
	s.settle("all")
	s.settle("ends")

	trail := harness.Map(s.Activity(id), func(line harness.Line) string { return line.Action })
	assert.ElementsMatch(t, trail, harness.Map(all.deliveries(), func(d delivery) string { return d.Type }))
	require.Len(t, ends.deliveries(), 1)
	ended := ends.deliveries()[0]
	assert.Equal(t, []any{ended.id, id, "done", ended.Timestamp}, []any{ended.Data.ID, ended.Data.TaskID, ended.Data.StepID, ended.Data.At})
	assert.Subset(t, ended.Data.Details, map[string]any{"outcome": "released", "approved_by": []any{"maya"}})
}

func TestReceiversThatAreDownSlowOrRefusingLoseNothingAndDelayNobody(t *testing.T) {
	sound, slow, refusing, down := newHook(t), newHook(t), newHook(t), newHook(t)
	s := newStage(t, slow.settings("slow", "task_created"), refusing.settings("refusing", "task_created"),
		down.settings("down", "task_created"), sound.settings("sound", "task_created"))
	mended := make(chan struct{})
	slow.answers(func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-mended:
		case <-r.Context().Done():
		}
	})
	refusing.answers(status(http.StatusInternalServerError))
	down.answers(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })

	const tasks = 20
	for range tasks {
		s.Create()
	}
	s.settle("sound")
	assert.Len(t, sound.deliveries(), tasks)
	assert.Len(t, s.Tasks(api.TaskFilter{}), tasks)
	assert.Nil(t, s.receiver("slow").LastFailure, "the others did not wait for its attempts to end")
	s.Await("both have failed", func() bool { return s.receiver("refusing").LastFailure != nil && s.receiver("down").LastFailure != nil })
	assert.Equal(t, "the receiver answered 500 Internal Server Error", s.receiver("refusing").LastFailure.Reason)

	broken := map[string]*hook{"slow": slow, "refusing": refusing, "down": down}
	for name := range broken {
		assert.Equal(t, tasks, s.receiver(name).Waiting, name)
	}
	close(mended)
	for name, h := range broken {
		before := len(h.deliveries())
		h.answers(nil)
		s.Clock.Advance(outbox.MaxPause)
		s.settle(name)
		assert.Equal(t, idsOf(sound.deliveries()), idsOf(h.deliveries()), "%s, which had %d attempts before", name, before)
		assert.Zero(t, s.receiver(name).GivenUp)
	}
	for _, private := range []string{"private-path", strings.TrimPrefix(down.URL, "http://"), secret} {
		assert.NotContains(t, s.Logs.String(), private)
	}
}

func idsOf(deliveries []delivery) map[string]bool {
	ids := map[string]bool{}
	for _, d := range deliveries {
		ids[d.id] = true
	}
	return ids
}

// waiting returns the one message for the receiver ci, once it has failed this often.
func (s stage) waiting(attempts int) (m outbox.Message) {
	s.t.Helper()
	s.Await(fmt.Sprintf("attempt %d has failed", attempts), func() bool {
		messages, _, err := s.Server.Stack.Outbox.Ledger.Waiting(s.t.Context(), "ci", 1)
		require.NoError(s.t, err)
		require.Len(s.t, messages, 1)
		m = messages[0]
		return m.Attempts >= attempts
	})
	return m
}

func TestAMessageIsTriedForADayAndThenKeptForAnAdmin(t *testing.T) {
	h := newHook(t)
	s := newStage(t, h.settings("ci", "task_created"))
	h.answers(status(http.StatusBadRequest))
	s.Create()
	s.Deliver()

	m := s.waiting(1)
	for m.Attempts < 12 {
		s.Clock.Advance(m.Due.Sub(s.Clock.Now()))
		m = s.waiting(m.Attempts + 1)
	}
	assert.InDelta(t, 13, m.Due.Sub(s.receiver("ci").LastFailure.At).Minutes(), 2, "the pauses grow to a quarter of an hour")
	s.Clock.Advance(23 * time.Hour)
	s.waiting(13)
	s.Clock.Advance(time.Hour)
	s.settle("ci")
	assert.Equal(t, 1, s.receiver("ci").GivenUp)
	assert.Len(t, s.Logs.Records("message given up"), 1)

	h.answers(nil)
	assert.Equal(t, api.Retried{Count: 1}, harness.Must(s.API.RetryReceiver(t.Context(), "ci"))(t))
	s.settle("ci")
	assert.Zero(t, s.receiver("ci").GivenUp)
	assert.Len(t, h.deliveries(), 15)
	assert.Len(t, idsOf(h.deliveries()), 1)
}

func TestRetryAfterPausesTheWholeReceiver(t *testing.T) {
	h, other := newHook(t), newHook(t)
	s := newStage(t, h.settings("ci", "task_created"), other.settings("other", "task_created"))
	h.answers(status(http.StatusTooManyRequests, "Retry-After", "1800"))
	s.Create()
	s.Deliver()
	s.waiting(1)
	h.answers(nil)
	s.Clock.Advance(20 * time.Minute)
	s.Create()
	s.settle("other")
	assert.Len(t, h.deliveries(), 1)

	s.Clock.Advance(10 * time.Minute)
	s.settle("ci")
	assert.Len(t, h.deliveries(), 3)
}

func TestGoneGivesUpAtOnceAndARedirectIsNotFollowed(t *testing.T) {
	h, elsewhere := newHook(t), newHook(t)
	s := newStage(t, h.settings("ci", "task_created"))
	h.answers(status(http.StatusTemporaryRedirect, "Location", elsewhere.URL))
	assert.Contains(t, harness.Must(s.API.TestReceiver(t.Context(), "ci"))(t).Reason, "no redirect is followed")
	assert.Empty(t, elsewhere.deliveries())

	h.answers(status(http.StatusGone))
	s.Create()
	s.settle("ci")
	assert.Equal(t, 1, s.receiver("ci").GivenUp)
	_, err := s.API.RetryReceiver(t.Context(), "nobody")
	harness.Refused(t, refusal.NotFound, err)
}

func TestARecordComesAgainIfTheOutboxCannotStoreItsMessages(t *testing.T) {
	h := newHook(t)
	s := newStage(t, h.settings("ci", "task_created"))
	s.Create()
	changes := s.TakeChanges()
	heal := s.Table.Fail(func(c harness.Call) bool {
		return c.Commit && strings.HasPrefix(c.Keys[0].Partition, "outbox#")
	}, table.ErrUnavailable)
	failed := s.DeliverChanges(changes)
	assert.Len(t, s.Tasks(api.TaskFilter{}), 1, "the lists do not wait for it")
	heal()
	assert.Empty(t, s.DeliverChanges(failed))
	s.settle("ci")
	assert.Len(t, h.deliveries(), 1)
}

// A reader that has just started remembers nothing of the records that were done.
func TestARecordThatComesAgainRepeatsItsEventsWithTheSameIDs(t *testing.T) {
	h := newHook(t)
	s := newStage(t, h.settings("ci", "task_created"))
	s.Create()
	changes := s.TakeChanges()
	for range 2 {
		assert.Empty(t, harness.Must(localstack.New(s.Server.Config).Deliver(t.Context(), changes))(t))
		s.settle("ci")
	}
	heard := h.deliveries()
	require.Len(t, heard, 2)
	assert.Equal(t, heard[0], heard[1])
	assert.Equal(t, heard[0].id, heard[0].Data.ID)
}

func settingsFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "quorate.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Each life ends at another point: before the stream is read, with attempts under way, or between attempts.
func TestKillingTheServerLosesNoMessage(t *testing.T) {
	t.Parallel()
	h := newHook(t)
	server := binary.Shell{}.Serve(t, "--config", settingsFile(t, "notify: ["+h.settings("ci", "task_created")+"]"))
	admin, created := harness.NewWorld(t, server.Admin), map[string]bool{}
	for life, answer := range []http.HandlerFunc{hang, hang, status(http.StatusBadGateway), status(http.StatusBadGateway), hang} {
		h.answers(answer)
		before := len(h.deliveries())
		for range 1 + 3*life {
			created[admin.Create().ID] = true
		}
		if life%2 == 1 {
			harness.Await(t, "an attempt is made", func() bool { return len(h.deliveries()) > before })
		}
		server.Kill()
		server.Restart()
	}
	server.Kill()

	refused := len(h.deliveries())
	h.answers(nil)
	server.Restart()
	harness.Await(t, "every task's event is taken", func() bool {
		taken := map[string]bool{}
		for _, d := range h.deliveries()[refused:] {
			taken[d.Data.TaskID] = true
		}
		return assert.ObjectsAreEqual(created, taken)
	})
	assert.Len(t, idsOf(h.deliveries()), len(created), "an event keeps its id")
}

func TestAnAdminSetsUpAWebhookFromTheCommandLine(t *testing.T) {
	t.Parallel()
	h := newHook(t)
	file := settingsFile(t, "notify:\n  - type: webhook\n    url: "+h.URL+"\n    secret: ${HOOK_SECRET}\n")
	for _, command := range [][]string{{"config", "check", file}, {"serve", "--addr", "127.0.0.1:0", "--config", file}} {
		refused := binary.Shell{}.Run(t, command...)
		assert.Equal(t, 1, refused.Code)
		assert.Contains(t, refused.Stderr, file+":4: the environment variable HOOK_SECRET is not set")
	}
	shell := binary.Shell{}.With("HOOK_SECRET=" + secret)
	assert.Contains(t, shell.OK(t, "config", "check", file), "is valid: receiver webhook")

	server := shell.Serve(t, "--config", file)
	admin := server.As(server.Admin.Credential)
	assert.Equal(t, "webhook took the test.\n", admin.OK(t, "receiver", "test", "webhook"))
	assert.Equal(t, "test", h.deliveries()[0].Type)

	h.answers(status(http.StatusGone))
	failed := admin.Run(t, "receiver", "test", "webhook")
	assert.Equal(t, 1, failed.Code)
	assert.Contains(t, failed.Stderr, "410 Gone")
	admin.OK(t, "task", "create", "Anything")
	harness.Await(t, "a message is given up", func() bool { return strings.Contains(server.Stderr.String(), "message given up") })
	assert.Contains(t, admin.OK(t, "receiver", "list"), "410 Gone")
	h.answers(nil)
	harness.Await(t, "it is queued again", func() bool { return !strings.HasSuffix(admin.OK(t, "receiver", "retry", "webhook"), ": 0.\n") })
}
