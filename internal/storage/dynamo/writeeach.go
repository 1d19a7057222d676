package dynamo

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"quorate/internal/storage/table"
)

const maxBatchWrites = 25

// writeEach makes writes that need no transaction, with one BatchWriteItem for each twenty-five.
func (t *Table) writeEach(ctx context.Context, writes []table.Write) error {
	for batch := range slices.Chunk(writes, maxBatchWrites) {
		requests := make([]types.WriteRequest, len(batch))
		for i, write := range batch {
			if write.Delete {
				requests[i].DeleteRequest = &types.DeleteRequest{Key: encodeKey(write.Item.Key)}
				continue
			}
			item, err := encode(write.Item)
			if err != nil {
				return fmt.Errorf("%w: %w", table.ErrInvalid, err)
			}
			requests[i].PutRequest = &types.PutRequest{Item: item}
		}
		out, err := t.client.BatchWriteItem(ctx, &dynamodb.BatchWriteItemInput{RequestItems: map[string][]types.WriteRequest{*t.name: requests}}, oneAttempt)
		if err != nil {
			return writeFailure(err)
		}
		if len(out.UnprocessedItems) > 0 {
			return fmt.Errorf("%w: %w", table.ErrUnavailable, errUnprocessed)
		}
	}
	return nil
}
