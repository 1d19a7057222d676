package dynamo

import (
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/feature/dynamodb/expression"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"quorate/internal/storage/table"
)

// Commit implements table.Table with one call: TransactWriteItems, or, at
// half the price, PutItem or DeleteItem when there is only one write.
func (t *Table) Commit(ctx context.Context, writes ...table.Write) error {
	if err := table.CheckCommit(writes); err != nil || len(writes) == 0 {
		return err
	}
	if err := ctx.Err(); err != nil {
		return readFailure(err) // Nothing was sent, so nothing is in doubt.
	}
	if len(writes) > 1 && !slices.ContainsFunc(writes, func(write table.Write) bool { return !write.Alone }) {
		return t.writeEach(ctx, writes)
	}
	actions := make([]types.TransactWriteItem, len(writes))
	for i, write := range writes {
		var err error
		if actions[i], err = t.action(write); err != nil {
			return fmt.Errorf("%w: %w", table.ErrInvalid, err)
		}
	}
	if err := t.send(ctx, actions); err != nil {
		return writeFailure(err)
	}
	return nil
}

func (t *Table) send(ctx context.Context, actions []types.TransactWriteItem) (err error) {
	switch put, del := actions[0].Put, actions[0].Delete; {
	case len(actions) > 1:
		_, err = t.client.TransactWriteItems(ctx, &dynamodb.TransactWriteItemsInput{TransactItems: actions}, oneAttempt)
	case put != nil:
		_, err = t.client.PutItem(ctx, &dynamodb.PutItemInput{
			TableName: t.name, Item: put.Item, ConditionExpression: put.ConditionExpression,
			ExpressionAttributeNames: put.ExpressionAttributeNames, ExpressionAttributeValues: put.ExpressionAttributeValues,
		}, oneAttempt)
	default:
		_, err = t.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{
			TableName: t.name, Key: del.Key, ConditionExpression: del.ConditionExpression,
			ExpressionAttributeNames: del.ExpressionAttributeNames, ExpressionAttributeValues: del.ExpressionAttributeValues,
		}, oneAttempt)
	}
	return err
}

// oneAttempt stops the SDK from sending a write again. If the first had landed,
// the second would fail its condition, and report that nothing was written.
func oneAttempt(options *dynamodb.Options) { options.Retryer = aws.NopRetryer{} }

func (t *Table) action(write table.Write) (types.TransactWriteItem, error) {
	when, err := condition(write.If)
	if err != nil {
		return types.TransactWriteItem{}, err
	}
	if write.Delete {
		return types.TransactWriteItem{Delete: &types.Delete{
			TableName: t.name, Key: encodeKey(write.Item.Key), ConditionExpression: when.Condition(),
			ExpressionAttributeNames: when.Names(), ExpressionAttributeValues: when.Values(),
		}}, nil
	}
	item, err := encode(write.Item)
	return types.TransactWriteItem{Put: &types.Put{
		TableName: t.name, Item: item, ConditionExpression: when.Condition(),
		ExpressionAttributeNames: when.Names(), ExpressionAttributeValues: when.Values(),
	}}, err
}

func condition(want *table.Condition) (expression.Expression, error) {
	if want == nil {
		return expression.Expression{}, nil
	}
	version := expression.Name(versionAttribute).Equal(expression.Value(want.Version))
	var holds expression.ConditionBuilder
	switch {
	case want.Version == 0:
		holds = expression.Name(partitionAttribute).AttributeNotExists()
	case want.Step == "":
		holds = version.And(expression.Name(stepAttribute).AttributeNotExists())
	default:
		holds = version.And(expression.Name(stepAttribute).Equal(expression.Value(want.Step)))
	}
	return expression.NewBuilder().WithCondition(holds).Build()
}
