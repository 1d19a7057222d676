// Package streamrecord reads the records that Lambda gives a DynamoDB stream handler.
// It also writes them, for the tests and benchmarks that call a function as Lambda does.
package streamrecord

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"quorate/internal/storage/table"
)

const (
	localRegion    = "us-east-1"
	localStreamARN = "arn:aws:dynamodb:" + localRegion + ":000000000000:table/quorate/stream/1970-01-01T00:00:00.000"
)

// Event returns the event that Lambda would deliver for these changes.
func Event(changes []table.Change) events.DynamoDBEvent {
	records := make([]events.DynamoDBEventRecord, len(changes))
	for i, change := range changes {
		records[i] = FromChange(change)
	}
	return events.DynamoDBEvent{Records: records}
}

// FromChange returns the record that a NEW_IMAGE stream would hold. A change
// does not say whether its item is new, so one past version 1 counts as modified.
func FromChange(change table.Change) events.DynamoDBEventRecord {
	item := change.Item
	keys := image{"pk": events.NewStringAttribute(item.Partition), "sk": events.NewStringAttribute(item.Sort)}
	newImage := image{
		"pk":      keys["pk"],
		"sk":      keys["sk"],
		"format":  events.NewNumberAttribute(strconv.Itoa(item.Format)),
		"version": events.NewNumberAttribute(strconv.FormatInt(item.Version, 10)),
	}
	if item.Step != "" {
		newImage["step"] = events.NewStringAttribute(item.Step)
	}
	if item.Signal != "" {
		newImage["signal"] = events.NewStringAttribute(item.Signal)
	}
	if len(item.Body) > 0 {
		newImage["body"] = events.NewBinaryAttribute(item.Body)
	}
	operation := events.DynamoDBOperationTypeInsert
	if item.Version > 1 {
		operation = events.DynamoDBOperationTypeModify
	}
	return events.DynamoDBEventRecord{
		AWSRegion:      localRegion,
		EventID:        "change-" + change.Sequence,
		EventName:      string(operation),
		EventSource:    "aws:dynamodb",
		EventSourceArn: localStreamARN,
		EventVersion:   "1.1",
		Change: events.DynamoDBStreamRecord{
			ApproximateCreationDateTime: events.SecondsEpochTime{Time: time.Now().Truncate(time.Second)},
			Keys:                        keys,
			NewImage:                    newImage,
			SequenceNumber:              change.Sequence,
			SizeBytes:                   int64(item.Size()),
			StreamViewType:              string(events.DynamoDBStreamViewTypeNewImage),
		},
	}
}

// ToChange reads a record. It reports false for one that is not on
// the feed: a deletion, or a write of an item that has no signal.
func ToChange(record events.DynamoDBEventRecord) (change table.Change, onFeed bool, err error) {
	if record.EventName == string(events.DynamoDBOperationTypeRemove) {
		return table.Change{}, false, nil
	}
	if len(record.Change.NewImage) == 0 {
		return table.Change{}, false, errors.New("a stream record has no new image: set the stream's view type to NEW_IMAGE")
	}
	if _, signalled := record.Change.NewImage["signal"]; !signalled {
		return table.Change{}, false, nil
	}
	r := reader{image: record.Change.NewImage}
	item := table.Item{
		Partition: r.text("pk"), Sort: r.text("sk"),
		Format:  int(r.number("format")),
		Version: r.number("version"),
		Step:    r.text("step"),
		Signal:  r.text("signal"),
		Body:    r.binary("body"),
	}
	if err := errors.Join(r.err, item.Check()); err != nil {
		return table.Change{}, false, fmt.Errorf("stream record %s: %w", record.Change.SequenceNumber, err)
	}
	return table.Change{Sequence: record.Change.SequenceNumber, Item: item}, true, nil
}
