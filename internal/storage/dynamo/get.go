package dynamo

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"quorate/internal/storage/table"
)

// Get implements table.Table with one GetItem.
func (t *Table) Get(ctx context.Context, key table.Key) (table.Item, error) {
	if key.Check() != nil {
		return table.Item{}, table.ErrNotFound
	}
	out, err := t.client.GetItem(ctx, &dynamodb.GetItemInput{TableName: t.name, Key: encodeKey(key), ConsistentRead: new(true)}, briefPauses)
	if err != nil {
		return table.Item{}, readFailure(err)
	}
	if len(out.Item) == 0 {
		return table.Item{}, table.ErrNotFound
	}
	return Decode(out.Item)
}
