//go:build integration

package lambda

import (
	"context"
	"crypto/rand"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/eventbridge"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/environment"
	"quorate/internal/cli/client"
	"quorate/internal/identity"
	"quorate/internal/storage/dynamo"
	"quorate/internal/storage/store"
	"quorate/test/harness"
	"quorate/test/lambda/template"
)

const (
	region = "us-east-1"
	// Operator is the access key of whoever deployed the stack. A function's is its name.
	Operator = "operator"
	// sweepEvery stands in for the schedule's minute.
	sweepEvery = 2 * time.Second
)

// Stack is one deployment, which lasts until the test ends.
type Stack struct {
	tb       testing.TB
	Template *template.Template
	Admin    client.Client
	// AWS is the operator's settings.
	AWS aws.Config
	// Logs is what the functions and their emulators have printed.
	Logs *harness.Logs

	*cloud
	functions map[string]*function
	stream    stream
}

// Start deploys a stack with its stream and its schedule running, and returns its admin. It is one of harness.Deployments.
func Start(t *testing.T) client.Client {
	s := Deploy(t)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	t.Cleanup(func() {
		cancel()
		running.Wait()
	})
	running.Go(func() {
		for schedule := time.Tick(sweepEvery); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-s.written:
				setAside, err := s.deliverWaiting()
				assert.NoError(t, err)
				assert.Zero(t, setAside, "stream records failed every retry")
			case <-schedule:
				_, err := s.Invoke("sweep", []byte("{}"))
				assert.NoError(t, err)
			}
		}
	})
	return s.Admin
}

// Deploy makes a stack in which nothing runs unasked.
func Deploy(tb testing.TB) *Stack {
	tb.Helper()
	s := &Stack{tb: tb, Template: template.Load(tb, "q"+strings.ToLower(rand.Text())), Logs: &harness.Logs{}, functions: map[string]*function{}}
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Logf("the functions said:\n%s", s.Logs)
		}
	})
	s.cloud = newCloud(tb, s.Template, s.invokeByARN)
	s.AWS = aws.Config{Region: region, BaseEndpoint: new(serve(tb, s.cloud)), Credentials: credentials.NewStaticCredentialsProvider(Operator, "testing", "")}
	s.createResources()
	for name, properties := range s.Template.Functions() {
		s.functions[name] = newFunction(tb, properties, s.Env(name), s.Logs)
	}

	// The first key is written straight to the table, as `quorate keys create` does.
	table := dynamo.New(dynamodb.NewFromConfig(s.AWS), s.Template.Ref("Table"))
	directory := identity.Directory{Store: store.New(table), Environment: environment.Real}
	key, err := directory.CreateKey(tb.Context(), identity.Operator(), api.NewKey{Role: api.AdminRole, Subject: "admin"})
	require.NoError(tb, err)
	gateway := newGateway(s.Template, s.Invoke)
	s.Admin = client.Client{URL: serve(tb, gateway) + "/" + gateway.stage, Credential: key.Secret}
	return s
}

func serve(tb testing.TB, handler http.Handler) (url string) {
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL
}

func (s *Stack) createResources() {
	ctx, tables := s.tb.Context(), dynamodb.NewFromConfig(s.AWS)
	table := template.All[dynamodb.CreateTableInput](s.Template, "AWS::DynamoDB::Table")["Table"]
	// These two are spelt differently in CloudFormation.
	table.StreamSpecification.StreamEnabled, table.SSESpecification = new(true), nil
	table.DeletionProtectionEnabled = nil // The test removes its table.
	table.TableName = new(s.Template.Ref("Table"))
	created, err := tables.CreateTable(ctx, &table)
	require.NoError(s.tb, err)
	s.tb.Cleanup(func() {
		s.Proxy.SetHook(nil)
		_, err := tables.DeleteTable(context.Background(), &dynamodb.DeleteTableInput{TableName: table.TableName})
		assert.NoError(s.tb, err)
	})
	s.openStream(*created.TableDescription.LatestStreamArn)

	_, err = secretsmanager.NewFromConfig(s.AWS).CreateSecret(ctx, &secretsmanager.CreateSecretInput{
		Name: new(s.Template.Ref("SigningSecret")), SecretString: new(rand.Text() + rand.Text()),
	})
	require.NoError(s.tb, err)
	s.createOutbox()
	_, err = eventbridge.NewFromConfig(s.AWS).CreateEventBus(ctx, &eventbridge.CreateEventBusInput{Name: new(s.Template.Ref("EventBus"))})
	require.NoError(s.tb, err)
}

// Env points a process's AWS SDK at this stack and nowhere else, as the operator or as the named function.
func (s *Stack) Env(who string) []string {
	return []string{
		"AWS_ENDPOINT_URL=" + *s.AWS.BaseEndpoint, "AWS_REGION=" + region, "AWS_EC2_METADATA_DISABLED=true",
		"AWS_ACCESS_KEY_ID=" + who, "AWS_SECRET_ACCESS_KEY=testing",
	}
}

// Invoke gives the named function an event, and returns its answer.
func (s *Stack) Invoke(name string, event []byte) ([]byte, error) {
	return s.functions[name].invoke(event)
}

func (s *Stack) invokeByARN(arn string, event []byte) ([]byte, error) {
	for _, function := range s.functions {
		if function.arn() == arn {
			return function.invoke(event)
		}
	}
	return nil, errNoFunction
}
