package function_test

import (
	"context"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/api/view"
	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/internal/storage/streamrecord"
	"quorate/internal/task"
	"quorate/internal/transport/function"
	"quorate/test/harness"
)

func failures(t *testing.T, reader followup.Reader, records ...events.DynamoDBEventRecord) []string {
	t.Helper()
	response, err := function.Stream(reader)(t.Context(), events.DynamoDBEvent{Records: records})
	require.NoError(t, err, "an error would fail the whole batch")
	return harness.Map(response.BatchItemFailures, func(f events.DynamoDBBatchItemFailure) string { return f.ItemIdentifier })
}

func TestFailedRecordsAreReportedBySequenceNumberAndHoldUpNoOthers(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		ids := []string{"corrupt", "sound", "unreadable", "imageless"}
		for _, id := range ids {
			w.Create(harness.ID(id), harness.At("review"), harness.Reviewers("@pat"))
		}
		creations := streamrecord.Event(w.TakeChanges()).Records
		for _, id := range ids {
			w.Unseat(id, policy.Reviewer, "pat")
		}
		losses := streamrecord.Event(w.TakeChanges()).Records
		losses[0].Change.NewImage["body"] = events.NewBinaryAttribute([]byte("not a journal entry"))
		losses[3].Change.NewImage = nil
		removal := events.DynamoDBEventRecord{EventName: string(events.DynamoDBOperationTypeRemove)}

		heal := w.Table.Fail(harness.Reads("task#unreadable"), assert.AnError)
		terminate := w.Server.Stack.Followup.SessionReader()
		assert.Empty(t, failures(t, terminate, append(creations, removal)...), "these are not for it")
		failed := failures(t, terminate, losses...)
		heal()

		assert.Equal(t, []string{losses[0].Change.SequenceNumber, losses[2].Change.SequenceNumber, losses[3].Change.SequenceNumber}, failed)
		assert.Len(t, w.Logs.Records("stream record failed"), 3)
		assert.Equal(t, [][]string{nil, {"@pat participant_removed"}, nil, nil}, harness.Map(ids, w.Endings))
	})
}

func TestEventsArePublishedAfterTheInboxAndAPanicFailsOneRecord(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Agents("dev")
		dev := w.Worker("dev")
		w.Deliver()
		w.Create(harness.ID("cursed"))
		w.Create(harness.ID("sound"), harness.Assignee("dev"))
		records := streamrecord.Event(w.TakeChanges()).Records

		var published [][]api.Event
		dispatch := w.Server.Stack.Followup.DispatchReader(func(_ context.Context, entry *task.Entry) error {
			batch := view.Events(entry)
			if batch[0].TaskID == "cursed" {
				panic("the publisher has a fault")
			}
			assert.Len(t, dev.Inbox(), 1)
			published = append(published, batch)
			return nil
		})
		for range 2 {
			assert.Equal(t, []string{records[0].Change.SequenceNumber}, failures(t, dispatch, records...))
		}

		require.Len(t, published, 2)
		assert.Equal(t, []string{"task_created", "run_queued"}, harness.Map(published[0], func(e api.Event) string { return e.Action }))
		assert.Equal(t, published[0], published[1], "a repeated event has the same id")
	})
}

func TestRetriesOfABadRecordDoNotRepeatThoseAfterIt(t *testing.T) {
	t.Parallel()
	harness.EachLocal(t, func(t *testing.T, w *harness.Local) {
		w.Create(harness.ID("bad"))
		w.Create(harness.ID("sound"))
		batch := streamrecord.Event(w.TakeChanges())

		var published []string
		outage := assert.AnError
		deliver := function.Stream(w.Server.Stack.Followup.DispatchReader(func(_ context.Context, entry *task.Entry) error {
			if entry.TaskID == "bad" && outage != nil {
				return outage
			}
			published = append(published, entry.TaskID)
			return nil
		}))
		for range 3 {
			assert.Len(t, harness.Must(deliver(t.Context(), batch))(t).BatchItemFailures, 1)
		}
		outage = nil
		assert.Empty(t, harness.Must(deliver(t.Context(), batch))(t).BatchItemFailures)
		assert.Equal(t, []string{"sound", "bad"}, published)
	})
}
