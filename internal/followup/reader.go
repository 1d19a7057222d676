// Package followup holds the two readers of the table's stream. Lambda and the local stack call the same handlers.
package followup

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-lambda-go/events"
	"golang.org/x/sync/errgroup"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/storage/store"
	"quorate/internal/storage/streamrecord"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
)

// tasksAtOnce is how many tasks' records are worked on together.
const tasksAtOnce = 8

// Handler takes a batch of records, and reports by sequence number those that must come again.
type Handler func(context.Context, events.DynamoDBEvent) (events.DynamoDBEventResponse, error)

// Publisher tells other systems of a task's events.
type Publisher func(context.Context, []api.Event) error

// TerminateSessions ends the sessions that have lost their last capacity, and those of deleted agents.
func TerminateSessions(e *engine.Engine, recorder *telemetry.Recorder) Handler {
	reader := reader{"terminateSessions", []string{store.SignalLoss, store.SignalAgent}, recorder}
	return reader.handler(func(ctx context.Context, item table.Item) error {
		if item.Signal == store.SignalAgent {
			return e.EndAgentSessions(ctx, store.AgentIn(item))
		}
		entry, err := store.EntryIn(item)
		if err != nil {
			return err
		}
		return e.Terminate(ctx, entry)
	})
}

// Dispatch keeps lists and inboxes, finishes what a commit left undone, and publishes events if there is a publisher.
func Dispatch(e *engine.Engine, recorder *telemetry.Recorder, publish Publisher) Handler {
	reader := reader{"dispatch", []string{store.SignalEntry, store.SignalLoss}, recorder}
	return reader.handler(func(ctx context.Context, item table.Item) error {
		entry, err := store.EntryIn(item)
		if err != nil {
			return err
		}
		// Inboxes come first, so that a worker started by an event finds its run.
		if err := e.Dispatch(ctx, entry); err != nil || publish == nil {
			return err
		}
		return publish(ctx, entry.Published())
	})
}

type reader struct {
	name     string
	signals  []string
	recorder *telemetry.Recorder
}

// handler goes on past a record that fails, so that it holds up no other task.
func (r reader) handler(handle func(context.Context, table.Item) error) Handler {
	return func(ctx context.Context, event events.DynamoDBEvent) (events.DynamoDBEventResponse, error) {
		errs := make([]error, len(event.Records))
		items := make([]table.Item, len(event.Records))
		byPartition := map[string][]int{}
		for i, record := range event.Records {
			change, onFeed, err := streamrecord.ToChange(record)
			if errs[i], items[i] = err, change.Item; err == nil && onFeed && slices.Contains(r.signals, change.Item.Signal) {
				byPartition[change.Item.Partition] = append(byPartition[change.Item.Partition], i)
			}
		}

		var group errgroup.Group
		group.SetLimit(tasksAtOnce)
		for _, indexes := range byPartition {
			group.Go(func() error {
				for _, i := range indexes {
					errs[i] = contain(func() error { return handle(ctx, items[i]) })
				}
				return nil
			})
		}
		_ = group.Wait() // Failures are in errs.

		response := events.DynamoDBEventResponse{BatchItemFailures: []events.DynamoDBBatchItemFailure{}}
		for i, err := range errs {
			if sequence := event.Records[i].Change.SequenceNumber; err != nil {
				r.recorder.RecordFailed(ctx, r.name, sequence, err)
				response.BatchItemFailures = append(response.BatchItemFailures, events.DynamoDBBatchItemFailure{ItemIdentifier: sequence})
			}
		}
		return response, nil
	}
}

// contain turns a panic over one record into that record's failure.
func contain(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}
