//go:build integration

package format_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// The stream then holds every journal entry that was ever written, as after a redelivery.
func init() {
	stores["dynamodb"] = func(t *testing.T, folder localstack.Folder) testenv.Store {
		store := testenv.DynamoDB(t)
		client := dynamodb.NewFromConfig(store.AWS)
		for batch := range slices.Chunk(harness.Map(itemsIn(t, folder.DatabasePath()), putRequest), 25) {
			out, err := client.BatchWriteItem(t.Context(), &dynamodb.BatchWriteItemInput{RequestItems: map[string][]types.WriteRequest{store.TableName: batch}})
			require.NoError(t, err)
			require.Empty(t, out.UnprocessedItems)
		}
		return store
	}
}

// putRequest spells out format 1's attributes, so that a change to the adapter's cannot go unseen.
func putRequest(item table.Item) types.WriteRequest {
	attributes := map[string]types.AttributeValue{
		"format":  &types.AttributeValueMemberN{Value: strconv.Itoa(item.Format)},
		"version": &types.AttributeValueMemberN{Value: strconv.FormatInt(item.Version, 10)},
		"body":    &types.AttributeValueMemberB{Value: item.Body},
	}
	for name, text := range map[string]string{"pk": item.Partition, "sk": item.Sort, "step": item.Step, "signal": item.Signal} {
		if text != "" {
			attributes[name] = &types.AttributeValueMemberS{Value: text}
		}
	}
	return types.WriteRequest{PutRequest: &types.PutRequest{Item: attributes}}
}
