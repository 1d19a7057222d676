// Command notify delivers the outbox's messages from SQS. The schedule calls it each minute with none, for the receivers' sweeps.
package main

import (
	"context"

	"github.com/aws/aws-lambda-go/events"

	"quorate/internal/storage/sqsqueue"
	"quorate/internal/transport/function"
	"quorate/internal/transport/function/configured"
)

func main() {
	f := function.ForBackground()
	source := configured.Follow(f)
	function.Start(f, func(ctx context.Context, batch events.SQSEvent) (events.SQSEventResponse, error) {
		parts, err := source(ctx)
		if err != nil {
			return events.SQSEventResponse{}, err
		}
		if len(batch.Records) == 0 {
			parts.Outbox.Tick(ctx)
		}
		return sqsqueue.Deliver(ctx, parts.Outbox, batch), nil
	})
}
