package dynamo

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"quorate/internal/storage/table"
)

// Scan implements table.Table with one Scan for each megabyte.
func (t *Table) Scan(ctx context.Context, visit func(table.Item) error) error {
	for pages := dynamodb.NewScanPaginator(t.client, &dynamodb.ScanInput{TableName: t.name, ConsistentRead: new(true)}); pages.HasMorePages(); {
		out, err := pages.NextPage(ctx)
		if err != nil {
			return readFailure(err)
		}
		for _, values := range out.Items {
			item, err := Decode(values)
			if err == nil {
				err = visit(item)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
