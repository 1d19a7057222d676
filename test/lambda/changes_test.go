//go:build integration

package lambda_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/dynamo"
	"quorate/internal/storage/store"
	"quorate/internal/waiting"
	"quorate/test/harness"
	"quorate/test/testenv/dynamoproxy"
)

func TestAnOpenBoardReadsItsListsOnlyAroundAChange(t *testing.T) {
	stack, w := deploy(t)
	cursor := ""
	hasNews := func() bool {
		next, pause, err := w.API.AwaitChange(t.Context(), cursor)
		require.NoError(t, err)
		require.Positive(t, pause)
		defer func() { cursor = next }()
		return next != cursor
	}
	assert.Equal(t, []bool{true, false}, []bool{hasNews(), hasNews()})

	w.Create()
	require.Zero(t, stack.Deliver())
	assert.Equal(t, []bool{true, true}, []bool{hasNews(), hasNews()})

	// The functions have the real clock, so the window is moved into the past.
	records := store.New(dynamo.New(dynamodb.NewFromConfig(stack.AWS), stack.Template.Ref("Table")))
	end := harness.Must(records.WindowEnd(t.Context()))(t)
	require.NoError(t, records.MoveWindowEnd(t.Context(), end, end.Add(-waiting.WindowLength-time.Minute)))
	assert.True(t, hasNews())

	var mu sync.Mutex
	var calls []string
	stack.Proxy.SetHook(func(call dynamoproxy.Call) dynamoproxy.Fault {
		mu.Lock()
		defer mu.Unlock()
		if !strings.Contains(string(call.Body), `"key-uses"`) {
			calls = append(calls, call.Operation)
		}
		return nil
	})
	assert.False(t, hasNews())
	mu.Lock()
	defer mu.Unlock()
	assert.Equal(t, []string{"GetItem", "GetItem"}, calls, "the key and the window")
}

func TestAnOpenBoardHearsThatAGroupHasChanged(t *testing.T) {
	stack, w := deploy(t)
	before, _, err := w.API.AwaitChange(t.Context(), "")
	require.NoError(t, err)
	w.Group("backend", "ann")
	require.Zero(t, stack.Deliver())
	after, _, err := w.API.AwaitChange(t.Context(), before)
	require.NoError(t, err)
	assert.NotEqual(t, before, after)
}
