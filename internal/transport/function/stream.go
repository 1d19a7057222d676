package function

import (
	"context"
	"slices"

	"github.com/aws/aws-lambda-go/events"

	"quorate/internal/followup"
	"quorate/internal/storage/streamrecord"
	"quorate/internal/storage/table"
)

// maxRemembered bounds the memory of records that are done. Forgetting one only repeats it.
const maxRemembered = 10_000

// Stream gives a reader Lambda's batches of records, and reports by sequence number those that must come again.
//
// Lambda sends again every record from the first that failed. So the process remembers which of those it has done,
// and does not repeat their notifications at each retry. Lambda gives a process one batch at a time.
func Stream(reader followup.Reader) func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error) {
	type recordID struct{ event, sequence string }
	idOf := func(r events.DynamoDBEventRecord) recordID { return recordID{r.EventID, r.Change.SequenceNumber} }
	done := map[recordID]bool{}

	return func(ctx context.Context, event events.DynamoDBEvent) (events.DynamoDBEventResponse, error) {
		records := slices.DeleteFunc(slices.Clone(event.Records), func(r events.DynamoDBEventRecord) bool { return done[idOf(r)] })
		failed := readRecords(ctx, reader, records)
		if len(done) > maxRemembered {
			clear(done)
		}
		response := events.DynamoDBEventResponse{BatchItemFailures: []events.DynamoDBBatchItemFailure{}}
		for _, record := range records {
			if sequence := record.Change.SequenceNumber; failed[sequence] {
				response.BatchItemFailures = append(response.BatchItemFailures, events.DynamoDBBatchItemFailure{ItemIdentifier: sequence})
			} else if len(response.BatchItemFailures) > 0 {
				done[idOf(record)] = true
			}
		}
		return response, nil
	}
}

// readRecords returns the sequence numbers of the records that failed.
func readRecords(ctx context.Context, reader followup.Reader, records []events.DynamoDBEventRecord) map[string]bool {
	var changes []table.Change
	failed := map[string]bool{}
	for _, record := range records {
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
	return failed
}
