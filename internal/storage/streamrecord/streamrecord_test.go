package streamrecord_test

import (
	"encoding/json"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/streamrecord"
	"quorate/internal/storage/table"
)

func TestChangesSurviveLambdasEncoding(t *testing.T) {
	changes := []table.Change{
		{Sequence: "1", Item: table.Item{Key: table.Key{Partition: "p", Sort: "s"}, Signal: "task"}},
		{Sequence: "1100000000017454423009", Item: table.Item{
			Key: table.Key{Partition: "任务", Sort: "head"}, Format: 1, Version: 1<<62 + 1, Step: "review", Signal: "task", Body: []byte{0, 0xff},
		}},
	}
	wire, err := json.Marshal(streamrecord.Event(changes))
	require.NoError(t, err)
	var event events.DynamoDBEvent
	require.NoError(t, json.Unmarshal(wire, &event))

	require.Len(t, event.Records, len(changes))
	for i, record := range event.Records {
		change, onFeed, err := streamrecord.ToChange(record)
		require.NoError(t, err)
		assert.True(t, onFeed)
		assert.Equal(t, changes[i], change)
	}
}

func TestRecordsThatHoldNoChange(t *testing.T) {
	const keys = `"pk": {"S": "p"}, "sk": {"S": "s"}`
	for name, c := range map[string]struct{ operation, image, problem string }{
		"a deletion":          {"REMOVE", ``, ""},
		"no signal":           {"INSERT", keys, ""},
		"a keys-only stream":  {"MODIFY", ``, "NEW_IMAGE"},
		"no key":              {"INSERT", `"signal": {"S": "task"}`, "empty part"},
		"a body of text":      {"INSERT", keys + `, "signal": {"S": "task"}, "body": {"S": "x"}`, "body has the wrong type"},
		"a version in halves": {"INSERT", keys + `, "signal": {"S": "task"}, "version": {"N": "1.5"}`, "version"},
	} {
		t.Run(name, func(t *testing.T) {
			var record events.DynamoDBEventRecord
			require.NoError(t, json.Unmarshal([]byte(`{"eventName": "`+c.operation+`", "dynamodb": {"NewImage": {`+c.image+`}}}`), &record))

			_, onFeed, err := streamrecord.ToChange(record)

			assert.False(t, onFeed)
			if c.problem == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, c.problem)
			}
		})
	}
}
