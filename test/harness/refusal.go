package harness

import (
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/refusal"
)

// Must unwraps a call that has to succeed: Must(w.API.Me(ctx))(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		require.NoError(tb, err)
		return value
	}
}

// Refused requires that err be a refusal with this code, and returns its message.
func Refused(tb testing.TB, code refusal.Code, err error) string {
	tb.Helper()
	var refused *refusal.Error
	require.ErrorAs(tb, err, &refused)
	require.Equal(tb, code, refused.Code, refused.Message)
	return refused.Message
}

// Response is an answer as it came over the wire.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Refusal decodes the body as an error. It is the zero Error for any other body.
func (r Response) Refusal() (refused refusal.Error) {
	_ = json.Unmarshal([]byte(r.Body), &refused)
	return refused
}

// Send makes a request to a route below the API's prefix. A string or bytes go as they are, and any other body as JSON.
func (a Actor) Send(method, route string, body any) Response {
	a.tb.Helper()
	return a.SendToRoot(method, api.Prefix+route, body)
}

// SendToRoot is Send for a path such as /healthz.
func (a Actor) SendToRoot(method, path string, body any) Response {
	a.tb.Helper()
	if text, ok := body.(string); ok {
		body = []byte(text)
	}
	resp, err := a.API.Send(a.tb.Context(), method, path, body)
	require.NoError(a.tb, err)
	defer resp.Body.Close()
	return Response{resp.StatusCode, resp.Header, string(Must(io.ReadAll(resp.Body))(a.tb))}
}
