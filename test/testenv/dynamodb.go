//go:build integration

package testenv

import (
	"context"
	"crypto/rand"
	"net/http/httptest"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/dynamo"
	"quorate/internal/storage/dynamofeed"
	"quorate/test/testenv/dynamoproxy"
)

const (
	region      = "us-east-1"
	dummySecret = "testing"
)

func init() { kinds = append(kinds, kind{"dynamodb", DynamoDB}) }

// DynamoDB returns a store in a new table on moto, behind a proxy of its own that has recorded no call yet.
func DynamoDB(tb testing.TB) Store {
	tb.Helper()
	moto, err := MotoURL()
	require.NoError(tb, err)
	proxy := dynamoproxy.New(moto)
	server := httptest.NewServer(proxy)
	tb.Cleanup(server.Close)

	s := Store{
		Endpoint:  server.URL,
		TableName: "quorate-" + rand.Text(),
		Proxy:     proxy,
		// Built by hand, so that nothing of the developer's own AWS settings is read.
		AWS: aws.Config{
			Region:       region,
			BaseEndpoint: &server.URL,
			Credentials:  credentials.NewStaticCredentialsProvider(dummySecret, dummySecret, ""),
		},
	}
	client := dynamodb.NewFromConfig(s.AWS)
	_, err = client.CreateTable(tb.Context(), layout(s.TableName))
	require.NoError(tb, err)
	tb.Cleanup(func() {
		proxy.SetHook(nil)
		_, err := client.DeleteTable(context.Background(), &dynamodb.DeleteTableInput{TableName: &s.TableName})
		assert.NoError(tb, err)
	})
	proxy.Reset()
	return connect(s)
}

func layout(tableName string) *dynamodb.CreateTableInput {
	return &dynamodb.CreateTableInput{
		TableName:   &tableName,
		BillingMode: types.BillingModePayPerRequest,
		AttributeDefinitions: []types.AttributeDefinition{
			{AttributeName: new("pk"), AttributeType: types.ScalarAttributeTypeS},
			{AttributeName: new("sk"), AttributeType: types.ScalarAttributeTypeS},
		},
		KeySchema: []types.KeySchemaElement{
			{AttributeName: new("pk"), KeyType: types.KeyTypeHash},
			{AttributeName: new("sk"), KeyType: types.KeyTypeRange},
		},
		StreamSpecification: &types.StreamSpecification{StreamEnabled: new(true), StreamViewType: types.StreamViewTypeNewImage},
	}
}

func connect(s Store) Store {
	s.Table = dynamo.New(dynamodb.NewFromConfig(s.AWS), s.TableName)
	s.Feed = dynamofeed.New(s.AWS, s.TableName)
	s.Reopen = func() Store { return connect(s) }
	return s
}

// AWSEnv returns the variables that point another process's AWS SDK at this DynamoDB store, and nowhere else.
func (s Store) AWSEnv() []string {
	return []string{
		"AWS_ENDPOINT_URL=" + s.Endpoint,
		"AWS_REGION=" + region,
		"AWS_ACCESS_KEY_ID=" + dummySecret,
		"AWS_SECRET_ACCESS_KEY=" + dummySecret,
		"AWS_EC2_METADATA_DISABLED=true",
	}
}
