package dynamofeed

import (
	"context"
	"log/slog"
	"maps"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/attributevalue"
	"github.com/aws/aws-sdk-go-v2/service/dynamodbstreams"
	"github.com/aws/aws-sdk-go-v2/service/dynamodbstreams/types"

	"quorate/internal/storage/dynamo"
	"quorate/internal/storage/table"
)

// stream is what one call of Follow knows of the shards.
type stream struct {
	client      *dynamodbstreams.Client
	arn         *string
	checkpoints checkpoints
	shards      map[string]*shard
	listedAt    time.Time
	disabled    bool
}

// listShards takes up new shards at their checkpoints, and forgets those that have aged out of the stream.
func (s *stream) listShards(ctx context.Context) error {
	listed := map[string]*shard{}
	input := &dynamodbstreams.DescribeStreamInput{StreamArn: s.arn}
	for more := true; more; more = input.ExclusiveStartShardId != nil {
		out, err := s.client.DescribeStream(ctx, input)
		if err != nil {
			return unavailable(err)
		}
		for _, description := range out.StreamDescription.Shards {
			id := aws.ToString(description.ShardId)
			if listed[id] = s.shards[id]; listed[id] != nil {
				continue
			}
			saved, err := s.checkpoints.load(ctx, id)
			if err != nil {
				return err
			}
			listed[id] = &shard{id: id, parent: aws.ToString(description.ParentShardId), position: saved}
		}
		s.disabled = out.StreamDescription.StreamStatus == types.StreamStatusDisabled
		input.ExclusiveStartShardId = out.StreamDescription.LastEvaluatedShardId
	}
	changed := !maps.Equal(listed, s.shards)
	s.shards, s.listedAt = listed, time.Now()
	if !changed {
		return nil
	}
	return s.checkpoints.prune(ctx, listed)
}

// readable returns the unfinished shards that wait for no parent. A child holds later writes of its parent's items.
func (s *stream) readable() []*shard {
	var ready []*shard
	for _, shard := range s.shards {
		if parent := s.shards[shard.parent]; !shard.finished && (parent == nil || parent.finished) {
			ready = append(ready, shard)
		}
	}
	return ready
}

// advance delivers a shard's next records.
func (s *stream) advance(ctx context.Context, shard *shard, deliver deliverFunc) error {
	records, ended, err := s.read(ctx, shard)
	if err != nil {
		return unavailable(err)
	}
	changes := changesIn(ctx, records)
	if len(changes) > 0 {
		if err := deliver(ctx, changes); err != nil {
			return err
		}
	}
	if len(records) > 0 {
		shard.sequence = aws.ToString(records[len(records)-1].Dynamodb.SequenceNumber)
	}
	shard.finished = ended
	if len(changes) == 0 && !ended {
		// A checkpoint is a write, and so a record. Saving one for it would never end.
		return nil
	}
	return s.checkpoints.save(ctx, shard)
}

func changesIn(ctx context.Context, records []types.Record) []table.Change {
	var changes []table.Change
	for _, record := range records {
		sequence := aws.ToString(record.Dynamodb.SequenceNumber)
		switch item, err := decode(record.Dynamodb.NewImage); {
		case err != nil:
			// No later attempt could read it, and the records behind it must not wait for ever.
			slog.ErrorContext(ctx, "skipped a stream record that is not Quorate's", "sequence", sequence, "error", err)
		case item.Signal != "":
			changes = append(changes, table.Change{Sequence: sequence, Item: item})
		}
	}
	return changes
}

func decode(image map[string]types.AttributeValue) (table.Item, error) {
	values, err := attributevalue.FromDynamoDBStreamsMap(image)
	if err != nil {
		return table.Item{}, err
	}
	return dynamo.Decode(values)
}
