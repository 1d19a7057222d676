//go:build integration

package dynamo_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/dynamo"
	"quorate/internal/storage/streamrecord"
	"quorate/internal/storage/table"
	"quorate/test/testenv"
	"quorate/test/testenv/dynamoproxy"
)

func key(sort string) table.Key { return table.Key{Partition: "task", Sort: sort} }

func put(sort string) table.Write { return table.Put(table.Item{Key: key(sort), Version: 1}) }

// impatient returns an adapter whose reads fail at once, without the SDK's seconds of backoff.
func impatient(s testenv.Store, endpoint, tableName string) *dynamo.Table {
	return dynamo.New(dynamodb.NewFromConfig(s.AWS, func(o *dynamodb.Options) {
		o.BaseEndpoint, o.RetryMaxAttempts = &endpoint, 1
	}), tableName)
}

func requireKind(t *testing.T, want, err error) {
	t.Helper()
	for _, kind := range []error{table.ErrConflict, table.ErrUnavailable, table.ErrInDoubt, table.ErrInvalid, table.ErrNotFound} {
		require.Equal(t, errors.Is(want, kind), errors.Is(err, kind), "want %q, got %v", want, err)
	}
}

func TestAFailedWriteIsSentOnceAndClassified(t *testing.T) {
	refuse := func(exception string) dynamoproxy.Fault { return dynamoproxy.Refuse(http.StatusBadRequest, exception) }
	s := testenv.DynamoDB(t)
	for name, c := range map[string]struct {
		fault  dynamoproxy.Fault
		want   error
		landed bool
	}{
		"a rival transaction":       {fault: dynamoproxy.Conflict, want: table.ErrConflict},
		"a throttle":                {fault: dynamoproxy.Throttle, want: table.ErrUnavailable},
		"no provisioned throughput": {fault: refuse("ProvisionedThroughputExceededException"), want: table.ErrUnavailable},
		"cancelled for throughput":  {fault: dynamoproxy.Cancel("ProvisionedThroughputExceeded", ""), want: table.ErrUnavailable},
		"the account's limit":       {fault: refuse("RequestLimitExceeded"), want: table.ErrUnavailable},
		"no permission":             {fault: refuse("AccessDeniedException"), want: table.ErrUnavailable},
		"a malformed request":       {fault: refuse("ValidationException"), want: table.ErrInvalid},
		"cancelled as malformed":    {fault: dynamoproxy.Cancel("ValidationError", ""), want: table.ErrInvalid},
		"still in progress":         {fault: refuse("TransactionInProgressException"), want: table.ErrInDoubt},
		"a 408":                     {fault: dynamoproxy.Refuse(http.StatusRequestTimeout, "RequestTimeoutException"), want: table.ErrInDoubt},
		"a 503":                     {fault: dynamoproxy.Refuse(http.StatusServiceUnavailable, "ServiceUnavailable"), want: table.ErrInDoubt},
		"a 500 before":              {fault: dynamoproxy.InternalError, want: table.ErrInDoubt},
		"a 500 afterwards":          {fault: dynamoproxy.InternalErrorAfterwards, want: table.ErrInDoubt, landed: true},
		"a lost request":            {fault: dynamoproxy.LoseRequest, want: table.ErrInDoubt},
		"a lost answer":             {fault: dynamoproxy.LoseAnswer, want: table.ErrInDoubt, landed: true},
	} {
		for operation, writes := range map[string][]table.Write{
			"PutItem":            {put(name + " alone")},
			"TransactWriteItems": {put(name), put("other")},
			"DeleteItem":         {table.Delete(key("absent"))},
		} {
			t.Run(name+"/"+operation, func(t *testing.T) {
				s.Proxy.Reset()
				s.Proxy.SetHook(dynamoproxy.OnWrites(1, c.fault))

				requireKind(t, c.want, s.Table.Commit(t.Context(), writes...))

				assert.Equal(t, []string{operation}, s.Proxy.Operations())
				_, err := s.Table.Get(t.Context(), writes[0].Item.Key)
				assert.Equal(t, c.landed && !writes[0].Delete, err == nil)
			})
		}
	}
}

func TestAWriteThatOutlivesItsCallerIsInDoubt(t *testing.T) {
	s := testenv.DynamoDB(t)
	ctx, giveUp := context.WithCancel(t.Context())
	resume := make(chan struct{})
	defer close(resume)
	s.Proxy.SetHook(func(dynamoproxy.Call) dynamoproxy.Fault {
		giveUp()
		<-resume
		return nil
	})
	requireKind(t, table.ErrInDoubt, s.Table.Commit(ctx, put("a")))
}

func requireReadsUnavailable(t *testing.T, tbl table.Table) {
	t.Helper()
	_, err := tbl.Get(t.Context(), key("a"))
	requireKind(t, table.ErrUnavailable, err)
	_, err = tbl.GetMany(t.Context(), []table.Key{key("a")})
	requireKind(t, table.ErrUnavailable, err)
	_, err = tbl.Page(t.Context(), table.Query{Partition: "task"})
	requireKind(t, table.ErrUnavailable, err)
}

func TestAFailedReadIsNeverInDoubt(t *testing.T) {
	s := testenv.DynamoDB(t)
	for _, fault := range []dynamoproxy.Fault{dynamoproxy.Throttle, dynamoproxy.InternalError, dynamoproxy.LoseAnswer} {
		s.Proxy.SetHook(func(dynamoproxy.Call) dynamoproxy.Fault { return fault })
		requireReadsUnavailable(t, impatient(s, s.Endpoint, s.TableName))
	}
}

func TestATableOutOfReachIsUnavailable(t *testing.T) {
	s := testenv.DynamoDB(t)
	stopped := httptest.NewServer(s.Proxy)
	stopped.Close()
	for _, tbl := range []table.Table{impatient(s, stopped.URL, s.TableName), impatient(s, s.Endpoint, "missing")} {
		requireKind(t, table.ErrUnavailable, tbl.Commit(t.Context(), put("a")))
		requireReadsUnavailable(t, tbl)
	}
}

func TestEachReadIsOneConsistentCall(t *testing.T) {
	s := testenv.DynamoDB(t)
	require.NoError(t, s.Table.Commit(t.Context(), put("a"), put("b")))
	s.Proxy.Reset()

	_, getErr := s.Table.Get(t.Context(), key("a"))
	_, manyErr := s.Table.GetMany(t.Context(), []table.Key{key("a"), key("b")})
	_, partErr := s.Table.Page(t.Context(), table.Query{Partition: "task", Limit: 1})
	_, wholeErr := s.Table.Page(t.Context(), table.Query{Partition: "task", Limit: 2})

	require.NoError(t, errors.Join(getErr, manyErr, partErr, wholeErr))
	assert.Equal(t, []string{"GetItem", "BatchGetItem", "Query", "Query"}, s.Proxy.Operations())
	for _, call := range s.Proxy.Calls() {
		assert.Contains(t, string(call.Body), `"ConsistentRead":true`)
	}
}

func TestALoneWriteCostsHalfOfOneInATransaction(t *testing.T) {
	s := testenv.DynamoDB(t)
	twoUnits := table.Put(table.Item{Key: key("a"), Body: make([]byte, 1024)})
	require.NoError(t, s.Table.Commit(t.Context(), twoUnits))
	require.NoError(t, s.Table.Commit(t.Context(), twoUnits, table.Delete(key("b"))))

	calls := s.Proxy.Calls()
	assert.Equal(t, []int{2, 2 * (2 + 1)}, []int{calls[0].WriteUnits(), calls[1].WriteUnits()})
}

func TestUnprocessedKeysAreAskedForAgainButNotForEver(t *testing.T) {
	type object = map[string]any
	s := testenv.DynamoDB(t)
	require.NoError(t, s.Table.Commit(t.Context(), put("b")))
	keyOf := func(sort string) []object { return []object{{"pk": object{"S": "task"}, "sk": object{"S": sort}}} }
	onlyA := dynamoproxy.Succeed(object{
		"Responses":       object{s.TableName: keyOf("a")},
		"UnprocessedKeys": object{s.TableName: object{"Keys": keyOf("b")}},
	})
	var partialAnswers atomic.Int64
	s.Proxy.SetHook(func(dynamoproxy.Call) dynamoproxy.Fault {
		if partialAnswers.Add(-1) >= 0 {
			return onlyA
		}
		return nil
	})

	partialAnswers.Store(1)
	found, err := s.Table.GetMany(t.Context(), []table.Key{key("a"), key("b")})
	require.NoError(t, err)
	assert.Len(t, found, 2)

	partialAnswers.Store(20)
	_, err = s.Table.GetMany(t.Context(), []table.Key{key("a"), key("b")})
	requireKind(t, table.ErrUnavailable, err)
}

func TestABatchIsReadWholeThoughEachAnswerStopsAtAMegabyte(t *testing.T) {
	type object = map[string]any
	s := testenv.DynamoDB(t)
	body := make([]byte, 350<<10)
	s.Proxy.SetHook(func(call dynamoproxy.Call) dynamoproxy.Fault {
		var request struct {
			RequestItems map[string]struct{ Keys []object }
		}
		assert.NoError(t, json.Unmarshal(call.Body, &request))
		keys := request.RequestItems[s.TableName].Keys
		for _, item := range keys[:2] {
			item["body"] = object{"B": body}
		}
		return dynamoproxy.Succeed(object{
			"Responses":       object{s.TableName: keys[:2]},
			"UnprocessedKeys": object{s.TableName: object{"Keys": keys[2:]}},
		})
	})

	var keys []table.Key
	for _, letter := range "abcdefghijklmn" {
		keys = append(keys, key(string(letter)))
	}
	found, err := s.Table.GetMany(t.Context(), keys)
	require.NoError(t, err)
	assert.Equal(t, len(keys), len(found))
}

func TestLocalStreamRecordsHaveTheLayoutThatIsStored(t *testing.T) {
	s := testenv.DynamoDB(t)
	for _, item := range []table.Item{
		{Key: key("bare"), Body: []byte{}},
		{Key: key("full"), Format: 1, Version: 2, Step: "review", Signal: "task", Body: []byte{0xff}},
	} {
		s.Proxy.Reset()
		require.NoError(t, s.Table.Commit(t.Context(), table.Put(item)))
		var sent struct {
			Item map[string]events.DynamoDBAttributeValue
		}
		require.NoError(t, json.Unmarshal(s.Proxy.Calls()[0].Body, &sent))
		assert.Equal(t, sent.Item, streamrecord.FromChange(table.Change{Item: item}).Change.NewImage)
	}
}
