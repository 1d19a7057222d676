package eventbridge_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsbridge "github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/connect/eventbridge"
)

type detail struct {
	ID        string
	Truncated bool
	Details   api.Decision
}

// send publishes to an EventBridge that has the real one's limits, and refuses the event "1" as often as it is told to.
func send(t *testing.T, refusals int, events []api.Event) (accepted []detail, err error) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Entries []struct{ Detail string } }
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
		results, size := make([]map[string]string, len(request.Entries)), 0
		for i, entry := range request.Entries {
			var event detail
			assert.NoError(t, json.Unmarshal([]byte(entry.Detail), &event))
			size += len(entry.Detail)
			if event.ID == "1" && refusals > 0 {
				refusals--
				results[i] = map[string]string{"ErrorCode": "ThrottlingException"}
			} else {
				accepted, results[i] = append(accepted, event), map[string]string{"EventId": event.ID}
			}
		}
		assert.LessOrEqual(t, len(request.Entries), 10)
		assert.Less(t, size, 256_000)
		assert.NoError(t, json.NewEncoder(w).Encode(map[string]any{"Entries": results}))
	}))
	client := awsbridge.NewFromConfig(aws.Config{Region: "us-east-1", BaseEndpoint: &server.URL, Credentials: aws.AnonymousCredentials{}})
	err = eventbridge.Bus{Client: client, Name: "quorate"}.Publish(t.Context(), events)
	server.Close()
	return accepted, err
}

func verdicts(count int, comment string) (events []api.Event) {
	for i := range count {
		events = append(events, api.Event{ID: strconv.Itoa(i), Activity: api.Activity{Action: "task_decision_recorded", Details: api.Decision{Comment: comment}}})
	}
	return events
}

func TestEventsAreSplitToFitACall(t *testing.T) {
	for _, comment := range []string{"Short.", strings.Repeat("x", 64<<10)} {
		accepted, err := send(t, 0, verdicts(23, comment))
		require.NoError(t, err)
		require.Len(t, accepted, 23)
		assert.Equal(t, comment, accepted[22].Details.Comment)
	}
}

func TestAnEventThatCannotFitIsShortenedAndSaysSo(t *testing.T) {
	accepted, err := send(t, 0, verdicts(1, strings.Repeat("<", 64<<10)))
	require.NoError(t, err)
	assert.True(t, accepted[0].Truncated)
	assert.Len(t, accepted[0].Details.Comment, 16<<10)
}

func TestOnlyARefusedEventIsSentAgain(t *testing.T) {
	accepted, err := send(t, 2, verdicts(3, ""))
	require.NoError(t, err)
	assert.Equal(t, []detail{{ID: "0"}, {ID: "2"}, {ID: "1"}}, accepted)

	_, err = send(t, 100, verdicts(3, ""))
	assert.ErrorContains(t, err, "ThrottlingException")
}
