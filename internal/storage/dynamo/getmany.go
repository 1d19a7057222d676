package dynamo

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/cenkalti/backoff/v7"

	"quorate/internal/storage/table"
)

const (
	maxBatchKeys     = 100
	maxBatchAttempts = 6
	firstBatchDelay  = 25 * time.Millisecond
	// DynamoDB stops at a megabyte from one partition, so an answer this large had no room for another item.
	fullAnswerBytes = 1<<20 - table.MaxItemBytes
)

var errUnprocessed = errors.New("DynamoDB left keys unprocessed")

// GetMany implements table.Table with one BatchGetItem for each hundred keys.
func (t *Table) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	// DynamoDB refuses a whole batch for one repeated or impossible key.
	wanted := make([]attributes, 0, len(keys))
	seen := make(map[table.Key]bool, len(keys))
	for _, key := range keys {
		if !seen[key] && key.Check() == nil {
			seen[key] = true
			wanted = append(wanted, encodeKey(key))
		}
	}

	found := make(map[table.Key]table.Item, len(wanted))
	for batch := range slices.Chunk(wanted, maxBatchKeys) {
		if err := t.getBatch(ctx, batch, found); err != nil {
			return nil, readFailure(err)
		}
	}
	return found, nil
}

// getBatch asks again for the keys that DynamoDB leaves out: at once if its answer was full, and after a pause if it was throttled.
func (t *Table) getBatch(ctx context.Context, keys []attributes, found map[table.Key]table.Item) error {
	delays := backoff.NewExponentialBackOff()
	delays.InitialInterval = firstBatchDelay
	_, err := backoff.Retry(ctx, func() (done struct{}, err error) {
		for size := fullAnswerBytes; len(keys) > 0; {
			if size < fullAnswerBytes {
				return done, errUnprocessed
			}
			if keys, size, err = t.getSome(ctx, keys, found); err != nil {
				return done, backoff.Permanent(err) // The SDK has retried it.
			}
		}
		return done, nil
	}, backoff.WithBackOff(delays), backoff.WithMaxTries(maxBatchAttempts))
	return backoff.LastError(err)
}

// getSome makes one call, and returns the keys that are left and the size of what it found.
func (t *Table) getSome(ctx context.Context, keys []attributes, found map[table.Key]table.Item) (left []attributes, size int, err error) {
	out, err := t.client.BatchGetItem(ctx, &dynamodb.BatchGetItemInput{
		RequestItems: map[string]types.KeysAndAttributes{*t.name: {Keys: keys, ConsistentRead: new(true)}},
	}, briefPauses)
	if err != nil {
		return nil, 0, err
	}
	for _, values := range out.Responses[*t.name] {
		item, err := Decode(values)
		if err != nil {
			return nil, 0, err
		}
		found[item.Key], size = item, size+item.Size()
	}
	return out.UnprocessedKeys[*t.name].Keys, size, nil
}
