package localstack

import (
	"context"
	"time"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	awsconfig "github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"quorate/internal/storage/dynamo"
	"quorate/internal/storage/dynamofeed"
	"quorate/internal/storage/sqlite"
	"quorate/internal/storage/table"
)

// callTime bounds one attempt at a call to AWS. The background jobs have no deadline, so a silent connection would stop them.
const callTime = 5 * time.Second

// Storage is an open table and its feed.
type Storage struct {
	Table table.Table
	Feed  table.Feed
	// MaxLag is well past what the feed takes when it keeps up.
	MaxLag time.Duration
	Close  func() error
}

// OpenStorage opens the named DynamoDB table or, with no name, the folder's own database.
// Only the first touches AWS.
func OpenStorage(ctx context.Context, folder Folder, dynamoTable string) (Storage, error) {
	if dynamoTable != "" {
		config, err := awsconfig.LoadDefaultConfig(ctx, awsconfig.WithHTTPClient(awshttp.NewBuildableClient().WithTimeout(callTime)))
		if err != nil {
			return Storage{}, err
		}
		return Storage{dynamo.New(dynamodb.NewFromConfig(config), dynamoTable), dynamofeed.New(config, dynamoTable), time.Second, func() error { return nil }}, nil
	}
	if err := folder.Create(); err != nil {
		return Storage{}, err
	}
	db, err := sqlite.Open(folder.DatabasePath())
	if err != nil {
		return Storage{}, err
	}
	return Storage{db, db, 250 * time.Millisecond, db.Close}, nil
}
