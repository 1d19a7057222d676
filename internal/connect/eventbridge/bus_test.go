package eventbridge_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsbridge "github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/stretchr/testify/assert"

	"quorate/internal/connect/eventbridge"
	"quorate/internal/followup/outbox"
)

func TestARefusalInsideASuccessIsAFailure(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"FailedEntryCount": 1, "Entries": [{"ErrorCode": "ThrottlingException"}]}`)
	}))
	defer server.Close()
	client := awsbridge.NewFromConfig(aws.Config{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}})
	err := eventbridge.Bus{Client: client, Name: "quorate"}.Deliver(t.Context(), outbox.Message{Body: []byte(`{"action": "task_moved"}`)})
	assert.ErrorContains(t, err, "ThrottlingException")
}
