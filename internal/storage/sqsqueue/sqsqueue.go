// Package sqsqueue keeps the outbox's queue in SQS. SQS cannot count one receiver's messages, so the table
// has a note of each that has been postponed. A message that goes at the first attempt costs no write there.
package sqsqueue

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"golang.org/x/sync/errgroup"

	"quorate/internal/followup/outbox"
)

const sendsAtOnce = 16

// Queue is an outbox.Queue.
type Queue struct {
	Client *sqs.Client
	URL    string
	// Notes is the table's queue, from which nothing delivers.
	Notes outbox.Queue
}

// Add sends each message to SQS.
func (q Queue) Add(ctx context.Context, messages ...outbox.Message) error {
	var sends errgroup.Group
	sends.SetLimit(sendsAtOnce)
	for _, m := range messages {
		sends.Go(func() error { return q.send(ctx, m) })
	}
	return sends.Wait()
}

func (q Queue) send(ctx context.Context, m outbox.Message) error {
	body, err := json.Marshal(m)
	if err != nil {
		return err
	}
	// One that is due later than SQS can wait comes early, and is postponed again.
	delay := min(max(time.Until(m.Due)+time.Second-1, 0), outbox.MaxPause)
	_, err = q.Client.SendMessage(ctx, &sqs.SendMessageInput{
		QueueUrl: &q.URL, MessageBody: new(string(body)), DelaySeconds: int32(delay / time.Second),
		// In a standard queue this asks for fairness: a receiver with a backlog is served after the others.
		MessageGroupId: &m.Receiver,
	})
	return err
}

// Postpone sends a new message. Keeping the old one invisible would count against the queue's limit of messages in flight.
func (q Queue) Postpone(ctx context.Context, _, later outbox.Message) error {
	if err := q.Notes.Add(ctx, noteOf(later)); err != nil {
		return err
	}
	return q.send(ctx, later)
}

// Remove drops a message's note, if it may have one. Lambda deletes the message itself.
func (q Queue) Remove(ctx context.Context, m outbox.Message) error {
	if m.Attempts == 0 && m.Due.Equal(m.At) {
		return nil
	}
	return q.Notes.Remove(ctx, noteOf(m))
}

// noteOf is the same at each attempt, so that a message has one note.
func noteOf(m outbox.Message) outbox.Message {
	return outbox.Message{Receiver: m.Receiver, ID: m.ID, At: m.At, Due: m.At}
}

// Deliver attempts all of a batch at once, and reports the messages that SQS must offer again.
func Deliver(ctx context.Context, box *outbox.Outbox, batch events.SQSEvent) events.SQSEventResponse {
	errs := make([]error, len(batch.Records))
	var attempts sync.WaitGroup
	for i, record := range batch.Records {
		attempts.Go(func() {
			var m outbox.Message
			if errs[i] = json.Unmarshal([]byte(record.Body), &m); errs[i] == nil {
				if record.Attributes["ApproximateReceiveCount"] != "1" {
					m.Attempts++ // An attempt was cut short, and may have left a note.
				}
				errs[i] = box.Attempt(ctx, m)
			}
			if errs[i] != nil && !errors.Is(errs[i], context.Canceled) {
				box.Observer.OutboxFailed(ctx, m.Receiver, errs[i])
			}
		})
	}
	attempts.Wait()
	response := events.SQSEventResponse{BatchItemFailures: []events.SQSBatchItemFailure{}}
	for i, err := range errs {
		if err != nil {
			response.BatchItemFailures = append(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: batch.Records[i].MessageId})
		}
	}
	return response
}
