// Package eventbridge puts task events on an EventBridge bus.
package eventbridge

import (
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsbridge "github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge/types"
	"github.com/cenkalti/backoff/v5"

	"quorate/internal/api"
	"quorate/internal/task"
)

// published is the lines of the audit trail that another system might act on. Each costs money to send.
var published = map[task.Action]bool{
	task.DecisionRecorded: true, task.TaskMoved: true, task.RunQueued: true,
	task.TaskStuck: true, task.TaskNeedsAttention: true, task.SessionEnded: true,
}

// Sends reports whether an event is one that goes on the bus.
func Sends(event api.Event) bool { return published[task.Action(event.Action)] }

const (
	source = "quorate"

	// A call of PutEvents takes 10 entries and 256 KB. What the details leave is ample for the entries' other fields.
	entriesPerCall = 10
	detailPerCall  = 250_000

	attempts   = 3
	firstPause = 50 * time.Millisecond
)

// Bus is an event bus.
type Bus struct {
	Client *awsbridge.Client
	Name   string
}

// Publish is a followup.Publisher. After an error some of the events may have gone out, and will go again.
func (b Bus) Publish(ctx context.Context, events []api.Event) error {
	var batch []types.PutEventsRequestEntry
	size := 0
	for _, event := range events {
		if !Sends(event) {
			continue
		}
		detail, err := detailOf(event)
		if err != nil {
			return err
		}
		if len(batch) == entriesPerCall || size+len(detail) > detailPerCall {
			if err := b.send(ctx, batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
		size += len(detail)
		batch = append(batch, types.PutEventsRequestEntry{
			EventBusName: &b.Name, Source: new(source), DetailType: &event.Action, Time: &event.At, Detail: &detail,
		})
	}
	return b.send(ctx, batch)
}

// send tries again with the entries that were refused. PutEvents reports those inside a success, so the SDK does not.
func (b Bus) send(ctx context.Context, pending []types.PutEventsRequestEntry) error {
	if len(pending) == 0 {
		return nil
	}
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = firstPause
	_, err := backoff.Retry(ctx, func() (_ struct{}, err error) {
		pending, err = b.put(ctx, pending)
		return struct{}{}, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(attempts))
	return err
}

func (b Bus) put(ctx context.Context, entries []types.PutEventsRequestEntry) (refused []types.PutEventsRequestEntry, err error) {
	out, err := b.Client.PutEvents(ctx, &awsbridge.PutEventsInput{Entries: entries})
	if err != nil {
		return entries, backoff.Permanent(err)
	}
	for i, result := range out.Entries {
		if result.ErrorCode != nil {
			refused = append(refused, entries[i])
			err = fmt.Errorf("the bus %s refused an event: %s: %s", b.Name, *result.ErrorCode, aws.ToString(result.ErrorMessage))
		}
	}
	return refused, err
}
