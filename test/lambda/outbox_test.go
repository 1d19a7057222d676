//go:build integration

package lambda_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/lambda"
)

func TestTheOutboxRunsOnSQSFromPushedSettings(t *testing.T) {
	stack, w := deploy(t)
	var status, taken atomic.Int64
	posts := make(chan string, 10)
	receivers := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.URL.Path == "/slack" {
			posts <- string(body)
		} else if code := int(status.Load()); code == http.StatusOK {
			taken.Add(1)
		} else {
			w.WriteHeader(code)
		}
	}))
	defer receivers.Close()
	operator := binary.Shell{Env: append(stack.Env(lambda.Operator), "SECRET=whsec_"+strings.Repeat("abcd", 8))}
	for _, operator.Stdin = range []string{"", fmt.Sprintf(
		`notify: [{type: webhook, url: "%s/hook", secret: "${SECRET}", events: [task_created]}, {type: slack, url: "%[1]s/slack"}]`, receivers.URL,
	)} {
		operator.OK(t, "config", "push", "-", "--stack", stack.Template.Ref("AWS::StackName"))
	}
	webhook := func() api.Receiver { return harness.Must(w.API.Receivers(t.Context()))(t)[0] }

	status.Store(http.StatusServiceUnavailable)
	id := w.Create(harness.At("review")).ID
	stack.Deliver()
	stack.DeliverMessages()
	require.Len(t, posts, 1, "the webhook holds up no other receiver")
	assert.Contains(t, <-posts, "/live/#/tasks/"+id)
	assert.Equal(t, 1, webhook().Waiting)
	assert.Contains(t, webhook().LastFailure.Reason, "503")

	status.Store(http.StatusGone)
	w.Await("it is given up", func() bool { return stack.DeliverMessages() > 0 && webhook().GivenUp == 1 })
	assert.Zero(t, webhook().Waiting)
	assert.EqualValues(t, 1, metricsIn(t, stack.Logs.String())["Quorate MessagesGivenUp Stack="+stack.Template.Ref("AWS::StackName")])

	status.Store(http.StatusOK)
	assert.Equal(t, 1, harness.Must(w.API.RetryReceiver(t.Context(), "webhook"))(t).Count)
	assert.Equal(t, 1, stack.DeliverMessages())
	assert.EqualValues(t, 1, taken.Load())
	assert.Zero(t, webhook().GivenUp)
	assert.True(t, harness.Must(w.API.TestReceiver(t.Context(), "webhook"))(t).Delivered)
}

func TestWithNoSettingsAStackCallsNobody(t *testing.T) {
	stack, w := deploy(t)
	w.Create(harness.At("review"))
	assert.Zero(t, stack.Deliver())
	assert.Zero(t, stack.DeliverMessages())
	assert.Empty(t, harness.Must(w.API.Receivers(t.Context()))(t))
	harness.Must(stack.Invoke("notify", []byte(`{"Records": []}`)))(t)
}
