// Package dynamo keeps a table in DynamoDB.
package dynamo

import (
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"quorate/internal/storage/table"
)

// Table is a table.Table. Its feed is the table's stream, which Lambda or package dynamofeed reads.
type Table struct {
	client *dynamodb.Client
	name   *string
}

var _ table.Table = (*Table)(nil)

// New returns the adapter for a table that is laid out as in template.yaml. It makes no call.
func New(client *dynamodb.Client, tableName string) *Table {
	return &Table{client: client, name: &tableName}
}
