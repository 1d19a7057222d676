// Package replay gives the stream's readers the records that Lambda set aside after they failed every retry.
package replay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// prefix is where Lambda writes in a failure destination.
const prefix = "aws/lambda/"

// Bucket is a stack's failure destination.
type Bucket struct {
	name    *string
	objects *s3.Client
	lambda  *lambda.Client
}

// Open makes no call.
func Open(config aws.Config, name string) Bucket {
	objects := s3.NewFromConfig(config, func(o *s3.Options) { o.DisableLogOutputChecksumValidationSkipped = true })
	return Bucket{&name, objects, lambda.NewFromConfig(config)}
}

// Batches returns the key of each batch that waits.
func (b Bucket) Batches(ctx context.Context) (keys []string, err error) {
	for pages := s3.NewListObjectsV2Paginator(b.objects, &s3.ListObjectsV2Input{Bucket: b.name, Prefix: new(prefix)}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, fmt.Errorf("list the bucket %s, which should be the stack's output FailedRecordsBucket: %w", *b.name, err)
		}
		for _, object := range page.Contents {
			keys = append(keys, *object.Key)
		}
	}
	return keys, nil
}

// Replay invokes the function that failed a batch, and removes the batch only if every record now succeeds.
// The readers work from fresh reads, so a record may come late, twice or out of order.
func (b Bucket) Replay(ctx context.Context, key string) error {
	failed, err := b.read(ctx, key)
	if err == nil {
		err = b.invoke(ctx, failed)
	}
	if err == nil {
		_, err = b.objects.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: b.name, Key: &key})
	}
	return err
}

// invocation is Lambda's record of a failure. Its Payload is the whole event.
type invocation struct {
	RequestContext     struct{ FunctionARN string }
	DDBStreamBatchInfo *struct{}
	Payload            string
}

func (b Bucket) read(ctx context.Context, key string) (failed invocation, err error) {
	object, err := b.objects.GetObject(ctx, &s3.GetObjectInput{Bucket: b.name, Key: &key})
	if err != nil {
		return failed, err
	}
	defer object.Body.Close()
	if err = json.NewDecoder(object.Body).Decode(&failed); err != nil || failed.DDBStreamBatchInfo == nil || failed.Payload == "" {
		return failed, errors.Join(errors.New("it is not a batch of stream records"), err)
	}
	return failed, nil
}

func (b Bucket) invoke(ctx context.Context, failed invocation) error {
	function := failed.RequestContext.FunctionARN
	answer, err := b.lambda.Invoke(ctx, &lambda.InvokeInput{FunctionName: &function, Payload: []byte(failed.Payload)})
	if err != nil {
		return err
	}
	// A reader always answers with a list, if an empty one. Anything else is no proof that the records were seen to.
	var response events.DynamoDBEventResponse
	if answer.FunctionError != nil || json.Unmarshal(answer.Payload, &response) != nil || response.BatchItemFailures == nil {
		return fmt.Errorf("%s failed: %.500q", function, answer.Payload)
	}
	if n := len(response.BatchItemFailures); n > 0 {
		return fmt.Errorf("%d of its records failed again; the log of %s says why", n, function)
	}
	return nil
}
