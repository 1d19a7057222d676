package dynamofeed

import (
	"context"
	"errors"
	"log/slog"

	"github.com/aws/aws-sdk-go-v2/service/dynamodbstreams"
	"github.com/aws/aws-sdk-go-v2/service/dynamodbstreams/types"
)

type shard struct {
	id, parent string
	position
	// iterator is kept between reads, because it can take many empty ones to reach the next record.
	iterator *string
}

// read returns a shard's next records, if any, and whether they are its last.
func (s *stream) read(ctx context.Context, shard *shard) (records []types.Record, ended bool, err error) {
	records, err = s.getRecords(ctx, shard)
	switch {
	case is[*types.ExpiredIteratorException](err):
		shard.iterator = nil
		return nil, false, nil
	case is[*types.TrimmedDataAccessException](err):
		slog.WarnContext(ctx, "the stream no longer holds the checkpoint's record, so changes may have been missed",
			"shard", shard.id, "sequence", shard.sequence)
		shard.iterator, shard.sequence = nil, ""
		return nil, false, nil
	}
	return records, err == nil && shard.iterator == nil, err
}

func (s *stream) getRecords(ctx context.Context, shard *shard) ([]types.Record, error) {
	if shard.iterator == nil {
		input := &dynamodbstreams.GetShardIteratorInput{StreamArn: s.arn, ShardId: &shard.id, ShardIteratorType: types.ShardIteratorTypeTrimHorizon}
		if shard.sequence != "" {
			input.ShardIteratorType, input.SequenceNumber = types.ShardIteratorTypeAfterSequenceNumber, &shard.sequence
		}
		out, err := s.client.GetShardIterator(ctx, input)
		if err != nil || out.ShardIterator == nil {
			return nil, err
		}
		shard.iterator = out.ShardIterator
	}
	out, err := s.client.GetRecords(ctx, &dynamodbstreams.GetRecordsInput{ShardIterator: shard.iterator})
	if err != nil {
		return nil, err
	}
	shard.iterator = out.NextShardIterator
	return out.Records, nil
}

func is[E error](err error) bool {
	var target E
	return errors.As(err, &target)
}
