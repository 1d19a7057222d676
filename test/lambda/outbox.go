//go:build integration

package lambda

import (
	"encoding/json"
	"slices"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"github.com/stretchr/testify/require"

	"quorate/internal/settings"
	"quorate/internal/settings/secret"
	"quorate/test/harness"
)

func (s *Stack) createOutbox() {
	harness.Must(sqs.NewFromConfig(s.AWS).CreateQueue(s.tb.Context(), &sqs.CreateQueueInput{QueueName: new(s.Template.Ref("Outbox"))}))(s.tb)
}

// Configure gives the stack its settings. Call it before a function has read them.
func (s *Stack) Configure(text string) {
	s.tb.Helper()
	file := harness.Must(settings.Parse([]byte(text), settings.NoEnvironment))(s.tb)
	require.NoError(s.tb, secret.Store(s.tb.Context(), s.AWS, s.Template.Ref("AWS::StackName"), file))
}

// DeliverMessages gives notify the outbox's messages until none is due, as Lambda would, and returns how many there were.
func (s *Stack) DeliverMessages() (count int) {
	s.tb.Helper()
	ctx, client, queue := s.tb.Context(), sqs.NewFromConfig(s.AWS), s.Template.Ref("Outbox")
	for range 100 {
		received := harness.Must(client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{
			QueueUrl: &queue, MaxNumberOfMessages: 10, MessageSystemAttributeNames: []types.MessageSystemAttributeName{"All"},
		}))(s.tb).Messages
		if len(received) == 0 {
			break
		}
		event := harness.Must(json.Marshal(events.SQSEvent{Records: harness.Map(received, func(m types.Message) events.SQSMessage {
			return events.SQSMessage{MessageId: *m.MessageId, Body: *m.Body, Attributes: m.Attributes}
		})}))(s.tb)
		var response events.SQSEventResponse
		require.NoError(s.tb, json.Unmarshal(harness.Must(s.Invoke("notify", event))(s.tb), &response))
		for _, m := range received {
			if !slices.Contains(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: *m.MessageId}) {
				harness.Must(client.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: &queue, ReceiptHandle: m.ReceiptHandle}))(s.tb)
			}
		}
		count += len(received)
	}
	return count
}
