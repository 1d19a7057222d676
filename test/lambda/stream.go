//go:build integration

package lambda

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/dynamodbstreams"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/stretchr/testify/require"

	"quorate/test/lambda/template"
)

// recordsPerRead is the most that GetRecords gives.
const recordsPerRead = 1000

// attemptsUntilTooOld stands for the time that a record is retried.
const attemptsUntilTooOld = 5

// stream is how far the event source mappings have read.
type stream struct {
	arn, shard, iterator string
	readers              []template.Reader
}

// record stays plain JSON, so that the filters and the functions see what moto wrote.
type record map[string]any

func (r record) sequence() string { return r["dynamodb"].(map[string]any)["SequenceNumber"].(string) }

// Deliver gives the readers the stream until it comes to rest, and returns how many batches went to the failure destination.
func (s *Stack) Deliver() (setAside int) {
	s.tb.Helper()
	for len(s.written) > 0 {
		<-s.written
		n, err := s.deliverWaiting()
		require.NoError(s.tb, err)
		setAside += n
	}
	return setAside
}

func (s *Stack) deliverWaiting() (setAside int, err error) {
	records, err := s.readStream()
	for _, reader := range s.stream.readers {
		wanted := slices.DeleteFunc(slices.Clone(records), func(r record) bool { return !reader.Wants(map[string]any(r)) })
		for batch := range slices.Chunk(wanted, reader.BatchSize) {
			for attempt := 0; len(batch) > 0 && attempt < attemptsUntilTooOld; attempt++ {
				batch = s.offer(reader, batch)
			}
			if len(batch) > 0 {
				setAside++
				err = errors.Join(err, s.setAside(reader, batch))
			}
		}
	}
	return setAside, err
}

func eventOf(batch []record) []byte {
	event, _ := json.Marshal(map[string]any{"Records": batch}) // It came from JSON.
	return event
}

// offer returns what Lambda would deliver again: all from the first record that failed.
func (s *Stack) offer(reader template.Reader, batch []record) []record {
	answer, err := s.Invoke(reader.Function, eventOf(batch))
	var response events.DynamoDBEventResponse
	if err != nil || json.Unmarshal(answer, &response) != nil {
		return batch
	}
	if len(response.BatchItemFailures) == 0 || !slices.Contains(reader.FunctionResponseTypes, "ReportBatchItemFailures") {
		return nil
	}
	first := slices.IndexFunc(batch, func(r record) bool {
		return slices.Contains(response.BatchItemFailures, events.DynamoDBBatchItemFailure{ItemIdentifier: r.sequence()})
	})
	return batch[max(first, 0):]
}

// setAside writes the object that Lambda documents for an S3 destination.
func (s *Stack) setAside(reader template.Reader, batch []record) error {
	object, _ := json.Marshal(map[string]any{
		"version":            "1.0",
		"requestContext":     map[string]any{"functionArn": s.functions[reader.Function].arn(), "condition": "RecordAgeExceeded"},
		"DDBStreamBatchInfo": map[string]any{"shardId": s.stream.shard, "startSequenceNumber": batch[0].sequence(), "batchSize": len(batch)},
		"payload":            string(eventOf(batch)),
	})
	ctx, client := context.Background(), s3.NewFromConfig(s.AWS)
	bucket := strings.TrimSuffix(reader.DestinationConfig.OnFailure.Destination, arnOf(""))
	key := "aws/lambda/" + reader.Function + "/" + s.stream.shard + time.Now().Format("/2006/01/02/2006-01-02T15.04.05-") + rand.Text()
	// The bucket is made only now, since few stacks need it and moto's S3 is slow to start.
	if _, err := client.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: &bucket}); err != nil {
		return err
	}
	_, err := client.PutObject(ctx, &s3.PutObjectInput{Bucket: &bucket, Key: &key, Body: bytes.NewReader(object)})
	return err
}

func (s *Stack) openStream(arn string) {
	streams := dynamodbstreams.NewFromConfig(s.AWS)
	described, err := streams.DescribeStream(s.tb.Context(), &dynamodbstreams.DescribeStreamInput{StreamArn: &arn})
	require.NoError(s.tb, err)
	shard := described.StreamDescription.Shards[0].ShardId
	start, err := streams.GetShardIterator(s.tb.Context(), &dynamodbstreams.GetShardIteratorInput{StreamArn: &arn, ShardId: shard, ShardIteratorType: "TRIM_HORIZON"})
	require.NoError(s.tb, err)
	s.stream = stream{arn: arn, shard: *shard, iterator: *start.ShardIterator, readers: s.Template.Readers()}
}

// readStream goes round the SDK, whose types would not give the records back as JSON.
func (s *Stack) readStream() (all []record, err error) {
	for {
		body, _ := json.Marshal(map[string]string{"ShardIterator": s.stream.iterator})
		request := httptest.NewRequest(http.MethodPost, *s.AWS.BaseEndpoint, bytes.NewReader(body))
		request.Header = http.Header{
			"X-Amz-Target": {"DynamoDBStreams_20120810.GetRecords"}, "Content-Type": {"application/x-amz-json-1.0"},
			"Authorization": {"AWS4-HMAC-SHA256 Credential=lambda/20260101/" + region + "/dynamodb/aws4_request"},
		}
		answer := httptest.NewRecorder()
		s.Proxy.ServeHTTP(answer, request)
		var page struct {
			NextShardIterator string
			Records           []record
		}
		if answer.Code != http.StatusOK || json.Unmarshal(answer.Body.Bytes(), &page) != nil {
			return nil, fmt.Errorf("read the stream: %s", answer.Body)
		}
		for _, r := range page.Records {
			r["eventSourceARN"] = s.stream.arn
		}
		if all, s.stream.iterator = append(all, page.Records...), page.NextShardIterator; len(page.Records) < recordsPerRead {
			return all, nil
		}
	}
}
