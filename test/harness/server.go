package harness

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/internal/identity"
	"quorate/internal/telemetry"
	"quorate/localstack"
	"quorate/test/testenv"
)

// Server is the local stack, listening on loopback until the test ends.
type Server struct {
	URL   string
	Admin client.Client
	Stack *localstack.Stack
	// Config is what the stack was made from.
	Config localstack.Config
	Logs   *Logs
}

// Option changes what a stack is made from: its table, its feed or its clock.
type Option func(*localstack.Config)

// Start serves a store, and runs the stream's readers and the sweep.
func Start(tb testing.TB, store testenv.Store, options ...Option) *Server {
	tb.Helper()
	server := Serve(tb, store, options...)
	server.RunBackground(tb)
	return server
}

// Serve is Start with nothing running in the background, for a test that delivers the stream itself or counts calls.
func Serve(tb testing.TB, store testenv.Store, options ...Option) *Server {
	tb.Helper()
	logs := &Logs{}
	config := localstack.Config{
		Table: store.Table, Feed: store.Feed, Secrets: identity.FixedSecret([]byte(rand.Text() + rand.Text())), Recorder: telemetry.New(logs),
	}
	for _, option := range options {
		option(&config)
	}
	stack := localstack.New(config)
	key, err := stack.Directory.CreateKey(tb.Context(), identity.Operator(), api.NewKey{Role: api.AdminRole, Subject: "admin"})
	require.NoError(tb, err)

	url := listen(tb, stack.Handler)
	transport := &http.Transport{MaxIdleConnsPerHost: 64}
	tb.Cleanup(transport.CloseIdleConnections)
	admin := client.Client{URL: url, Credential: key.Secret, HTTP: &http.Client{Transport: transport}}
	return &Server{URL: url, Admin: admin, Stack: stack, Config: config, Logs: logs}
}

func listen(tb testing.TB, handler http.Handler) (url string) {
	listener := httptest.NewServer(handler)
	tb.Cleanup(listener.Close)
	return listener.URL
}

// RunBackground runs the stream's readers and the sweep until stop is called or the test ends.
func (s *Server) RunBackground(tb testing.TB) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { s.Stack.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	tb.Cleanup(stop)
	return stop
}
