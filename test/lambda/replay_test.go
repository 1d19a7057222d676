//go:build integration

package lambda_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/binary"
	"quorate/test/harness"
	"quorate/test/lambda"
	"quorate/test/testenv/dynamoproxy"
)

func refuseTheFunctions(call dynamoproxy.Call) dynamoproxy.Fault {
	if call.Operation == "GetRecords" {
		return nil
	}
	return dynamoproxy.Refuse(http.StatusBadRequest, "AccessDeniedException")
}

func TestReplayFinishesWhatTheStreamSetAside(t *testing.T) {
	stack, w := deploy(t)
	shell, bucket := binary.Shell{Env: stack.Env(lambda.Operator)}, stack.Template.Ref("FailedRecords")
	w.Agents("ada", "bob")
	id := w.Create(harness.At("review"), harness.Reviewers("ada", "bob")).ID
	w.Unseat(id, "reviewer", "ada")

	stack.Proxy.SetHook(refuseTheFunctions)
	require.Equal(t, 2, stack.Deliver(), "each reader sets a batch aside")
	awaitMetric(t, stack, w, "StreamRecordFailures")
	awaitMetric(t, stack, w, "TerminationReadFailures")
	tooSoon := shell.Run(t, "replay", bucket)
	assert.Equal(t, 1, tooSoon.Code)
	assert.Contains(t, tooSoon.Stderr, "failed again")
	assert.Equal(t, "Batches replayed: 0 of 2.\n", tooSoon.Stdout)

	stack.Proxy.SetHook(nil)
	require.Empty(t, w.Endings(id))
	require.Empty(t, w.Tasks(api.TaskFilter{}))
	assert.Equal(t, "Batches replayed: 2 of 2.\n", shell.OK(t, "replay", bucket))
	assert.Equal(t, []string{"ada participant_removed"}, w.Endings(id))
	assert.Len(t, w.Tasks(api.TaskFilter{}), 1)
	assert.Equal(t, "Batches replayed: 0 of 0.\n", shell.OK(t, "replay", bucket))

	harness.Must(s3.NewFromConfig(stack.AWS).PutObject(t.Context(), &s3.PutObjectInput{Bucket: &bucket, Key: new("aws/lambda/notes"), Body: strings.NewReader("{}")}))(t)
	assert.Contains(t, shell.Run(t, "replay", bucket).Stderr, "not a batch of stream records")
	assert.Equal(t, "Batches replayed: 0 of 1.\n", shell.Run(t, "replay", bucket).Stdout, "what is not understood is kept")
	assert.Contains(t, shell.Run(t, "replay", "no-such-bucket").Stderr, "FailedRecordsBucket")
}
