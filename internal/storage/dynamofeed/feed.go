// Package dynamofeed reads a table's DynamoDB stream, for a server that runs without
// Lambda. It stands apart from package dynamo so that functions do not link its client.
package dynamofeed

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/dynamodbstreams"

	"quorate/internal/base/sleep"
	"quorate/internal/storage/dynamo"
	"quorate/internal/storage/table"
)

const (
	// pollInterval is Lambda's own pace, and keeps a shard under five GetRecords calls a second.
	pollInterval = 250 * time.Millisecond
	// listInterval is how often to look for new shards. DescribeStream allows ten calls a second.
	listInterval = 2 * time.Second
)

// Feed is a table.Feed. Its checkpoints are items in the table that it follows.
type Feed struct {
	tableName string
	tables    *dynamodb.Client
	streams   *dynamodbstreams.Client
}

var _ table.Feed = (*Feed)(nil)

// New returns the feed of a table whose stream holds new images. It makes no call.
func New(config aws.Config, tableName string) *Feed {
	return &Feed{tableName: tableName, tables: dynamodb.NewFromConfig(config), streams: dynamodbstreams.NewFromConfig(config)}
}

type deliverFunc = func(context.Context, []table.Change) error

// Follow implements table.Feed. It takes the shards in turn, so deliver never runs twice at once.
func (f *Feed) Follow(ctx context.Context, deliver func(context.Context, []table.Change) error) error {
	err := f.follow(ctx, deliver)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (f *Feed) follow(ctx context.Context, deliver deliverFunc) error {
	s, err := f.openStream(ctx)
	if err != nil {
		return err
	}
	for {
		if time.Since(s.listedAt) >= listInterval {
			if err := s.listShards(ctx); err != nil {
				return err
			}
		}
		readable := s.readable()
		if s.disabled && len(readable) == 0 {
			// A stream that is turned on again has a new ARN, which the next call finds.
			return unavailable(errors.New("the table's stream was turned off, so changes may have been missed"))
		}
		for _, shard := range readable {
			if err := s.advance(ctx, shard, deliver); err != nil {
				return err
			}
		}
		if err := sleep.For(ctx, pollInterval); err != nil {
			return err
		}
	}
}

func (f *Feed) openStream(ctx context.Context) (*stream, error) {
	described, err := f.tables.DescribeTable(ctx, &dynamodb.DescribeTableInput{TableName: &f.tableName})
	if err != nil {
		return nil, unavailable(err)
	}
	if !hasNewImages(described.Table.StreamSpecification) {
		return nil, fmt.Errorf("%w: the table %s needs a stream with the view type NEW_IMAGE", table.ErrInvalid, f.tableName)
	}
	return &stream{client: f.streams, arn: described.Table.LatestStreamArn, checkpoints: checkpoints{dynamo.New(f.tables, f.tableName)}}, nil
}

func hasNewImages(spec *types.StreamSpecification) bool {
	return spec != nil && aws.ToBool(spec.StreamEnabled) &&
		(spec.StreamViewType == types.StreamViewTypeNewImage || spec.StreamViewType == types.StreamViewTypeNewAndOldImages)
}

func unavailable(cause error) error { return fmt.Errorf("%w: %w", table.ErrUnavailable, cause) }
