package localstack_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/cli/client"
	"quorate/localstack"
)

// A wait is longer than the grace that a stop gives requests, so one that was not let go would make Serve fail.
func TestAServerThatStopsLetsItsWaitersGo(t *testing.T) {
	running, stop := context.WithCancel(t.Context())
	defer stop()
	ready, stopped := make(chan localstack.Started, 1), make(chan error, 1)
	go func() {
		defer close(ready)
		stopped <- localstack.Serve(running, localstack.Options{
			Addr: "127.0.0.1:0", Folder: localstack.Folder(t.TempDir()), Logs: io.Discard, Ready: func(s localstack.Started) { ready <- s },
		})
	}()
	server := <-ready
	admin := client.Client{URL: server.URL, Credential: server.AdminKey}
	_, err := admin.AddAgent(t.Context(), api.NewAgent{ID: "dev"})
	require.NoError(t, err)
	key, err := admin.CreateKey(t.Context(), api.NewKey{Role: api.AgentRole, Subject: "dev"})
	require.NoError(t, err)

	// The server asks for the body once the handler has the request.
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: stop})
	claim, err := http.NewRequestWithContext(ctx, http.MethodPost, server.URL+api.Prefix+"/runs/claim", strings.NewReader(`{"wait_seconds": 20}`))
	require.NoError(t, err)
	claim.Header = http.Header{"Authorization": {"Bearer " + key.Secret}, "Expect": {"100-continue"}}
	answer, err := http.DefaultClient.Do(claim)
	require.NoError(t, err)
	defer answer.Body.Close()

	assert.Equal(t, http.StatusNoContent, answer.StatusCode)
	assert.NotEmpty(t, answer.Header.Get("Retry-After"))
	assert.NoError(t, <-stopped)
}
