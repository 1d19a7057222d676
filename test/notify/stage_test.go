package notify_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"

	"quorate/internal/api"
	"quorate/internal/settings"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

const publicURL = "https://quorate.example.com/live"

// stage is a server with receivers. Its outbox runs by itself, and its stream is delivered by settle.
type stage struct {
	*harness.Local
	t *testing.T
}

func newStage(t *testing.T, receivers ...string) stage {
	t.Parallel()
	file := harness.Must(settings.Parse([]byte("notify: ["+strings.Join(receivers, ", ")+"]"), settings.NoEnvironment))(t)
	s := stage{harness.NewLocal(t, testenv.SQLite(t), func(c *localstack.Config) { c.Settings, c.PublicURL = file, publicURL }), t}
	var running sync.WaitGroup
	running.Go(func() { s.Server.Stack.Outbox.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return s
}

func (s stage) receiver(name string) api.Receiver {
	all := harness.Must(s.API.Receivers(s.t.Context()))(s.t)
	return all[slices.IndexFunc(all, func(r api.Receiver) bool { return r.Name == name })]
}

// settle delivers the stream, and waits until the named receiver has nothing waiting.
func (s stage) settle(name string) {
	s.t.Helper()
	s.Deliver()
	s.Await(name+" has nothing waiting", func() bool { return s.receiver(name).Waiting == 0 })
}

// person registers someone who can vote, and has an address.
func (s stage) person(id, domain string) harness.Actor {
	harness.Must(s.API.PutPerson(s.t.Context(), id, api.PersonEdit{Email: new(id + "@" + domain)}))(s.t)
	return s.Person(id)
}

func titled(title string) harness.TaskOption { return func(t *api.NewTask) { t.Title = title } }

var secret = "whsec_" + base64.StdEncoding.EncodeToString([]byte("thirty-two bytes, for tests only"))

// hook is a webhook's endpoint, which checks each request with the Standard Webhooks library.
type hook struct {
	*httptest.Server
	mu     sync.Mutex
	answer http.HandlerFunc
	heard  []delivery
}

type delivery struct {
	id        string
	Type      string
	Timestamp time.Time
	Data      api.Event
}

func newHook(t *testing.T) *hook {
	h, verifier := &hook{}, harness.Must(standardwebhooks.NewWebhook(secret))(t)
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // The sender was killed.
		}
		heard := delivery{id: r.Header.Get("Webhook-Id")}
		assert.NoError(t, verifier.Verify(body, r.Header))
		assert.NoError(t, json.Unmarshal(body, &heard))
		h.mu.Lock()
		h.heard = append(h.heard, heard)
		answer := h.answer
		h.mu.Unlock()
		if answer != nil {
			answer(w, r)
		}
	}))
	t.Cleanup(h.Close)
	return h
}

// settings names the hook, which is to hear of these events, or of all.
func (h *hook) settings(name string, events ...string) string {
	filter := ""
	if len(events) > 0 {
		filter = ", events: [" + strings.Join(events, ", ") + "]"
	}
	return fmt.Sprintf(`{type: webhook, name: %s, url: "%s/private-path", secret: %q%s}`, name, h.URL, secret, filter)
}

func (h *hook) answers(answer http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.answer = answer
}

func (h *hook) deliveries() []delivery {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.heard)
}

func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(code)
	}
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
