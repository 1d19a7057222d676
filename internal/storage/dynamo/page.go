package dynamo

import (
	"context"
	"math"

	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/expression"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"quorate/internal/storage/table"
)

// Page implements table.Table with one Query, or more where DynamoDB stops at its megabyte.
func (t *Table) Page(ctx context.Context, query table.Query) (table.Page, error) {
	if err := query.Check(); err != nil {
		return table.Page{}, err
	}
	input, err := t.queryInput(query)
	if err != nil {
		return table.Page{}, err
	}
	builder := table.PageBuilder{Limit: query.Limit}
	for {
		// LastEvaluatedKey does not promise more items. Only seeing one past the page's end does.
		switch {
		case builder.Full():
			input.Limit = new(int32(1))
		case query.Limit > 0:
			input.Limit = new(int32(min(query.Limit-len(builder.Page.Items), math.MaxInt32-1) + 1))
		}
		out, err := t.client.Query(ctx, input, briefPauses)
		if err != nil {
			return table.Page{}, readFailure(err)
		}
		for _, values := range out.Items {
			item, err := Decode(values)
			if err != nil {
				return table.Page{}, err
			}
			if !builder.Add(item) {
				return builder.Page, nil
			}
		}
		if len(out.LastEvaluatedKey) == 0 {
			return builder.Page, nil
		}
		input.ExclusiveStartKey = out.LastEvaluatedKey
	}
}

func (t *Table) queryInput(query table.Query) (*dynamodb.QueryInput, error) {
	keys := expression.Key(partitionAttribute).Equal(expression.Value(query.Partition))
	if query.Prefix != "" {
		keys = keys.And(expression.Key(sortAttribute).BeginsWith(query.Prefix))
	}
	built, err := expression.NewBuilder().WithKeyCondition(keys).Build()
	if err != nil {
		return nil, err
	}
	input := &dynamodb.QueryInput{
		TableName:                 t.name,
		ConsistentRead:            new(true),
		KeyConditionExpression:    built.KeyCondition(),
		ExpressionAttributeNames:  built.Names(),
		ExpressionAttributeValues: built.Values(),
	}
	if query.After != "" {
		input.ExclusiveStartKey = encodeKey(table.Key{Partition: query.Partition, Sort: query.After})
	}
	return input, nil
}
