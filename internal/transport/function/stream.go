package function

import (
	"context"

	"github.com/aws/aws-lambda-go/events"

	"quorate/internal/followup"
	"quorate/internal/storage/streamrecord"
	"quorate/internal/storage/table"
)

// Stream gives a reader Lambda's batches of records, and reports by sequence number those that must come again.
func Stream(reader followup.Reader) func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error) {
	return func(ctx context.Context, event events.DynamoDBEvent) (events.DynamoDBEventResponse, error) {
		var changes []table.Change
		failed := map[string]bool{}
		for _, record := range event.Records {
			if change, onFeed, err := streamrecord.ToChange(record); err != nil {
				reader.Failed(ctx, record.Change.SequenceNumber, err)
				failed[record.Change.SequenceNumber] = true
			} else if onFeed {
				changes = append(changes, change)
			}
		}
		for _, change := range reader.Read(ctx, changes) {
			failed[change.Sequence] = true
		}
		response := events.DynamoDBEventResponse{BatchItemFailures: []events.DynamoDBBatchItemFailure{}}
		for _, record := range event.Records {
			if sequence := record.Change.SequenceNumber; failed[sequence] {
				response.BatchItemFailures = append(response.BatchItemFailures, events.DynamoDBBatchItemFailure{ItemIdentifier: sequence})
			}
		}
		return response, nil
	}
}
