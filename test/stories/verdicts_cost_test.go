//go:build integration

package stories

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/policy"
	"quorate/test/harness"
	"quorate/test/testenv"
	"quorate/test/testenv/dynamoproxy"
)

// bill is what DynamoDB was asked to do for one request.
type bill struct {
	calls                 []string
	readUnits, writeUnits int
}

func billFor(w *harness.Local, request func()) bill {
	const readUnitBytes = 4 << 10
	var readUnits atomic.Int64
	proxy := w.Store.Proxy
	proxy.Reset()
	proxy.SetHook(func(dynamoproxy.Call) dynamoproxy.Fault {
		return func(call dynamoproxy.Call, forward func() dynamoproxy.Answer) dynamoproxy.Answer {
			answer := forward()
			if !call.IsWrite() {
				// Each item costs a unit at least. Its JSON is longer than it is, so this never counts too few.
				readUnits.Add(int64(itemsAskedFor(call) + len(answer.Body)/readUnitBytes))
			}
			return answer
		}
	})
	request()
	proxy.SetHook(nil)

	b := bill{calls: proxy.Operations(), readUnits: int(readUnits.Load())}
	for _, call := range proxy.Calls() {
		b.writeUnits += call.WriteUnits()
	}
	return b
}

func itemsAskedFor(call dynamoproxy.Call) (items int) {
	var batch struct {
		RequestItems map[string]struct{ Keys []any }
	}
	_ = json.Unmarshal(call.Body, &batch) // The SDK wrote it.
	for _, table := range batch.RequestItems {
		items += len(table.Keys)
	}
	return max(items, 1)
}

// A token's first read fetches the head, its agent and the key that got it. A verdict that passes a gate reads its other approvers too.
func TestDynamoDBCallsOfAVerdictAndASnapshot(t *testing.T) {
	t.Parallel()
	const get, batch, commit, query = "GetItem", "BatchGetItem", "TransactWriteItems", "Query"
	w := harness.NewLocal(t, testenv.DynamoDB(t))
	w.Agents("ada", "bob", "cy")
	w.Agent("eve", policy.Approver)
	id := w.Create(harness.At("review"), harness.Reviewers("ada", "bob"), harness.Approvers("cy")).ID
	ada, bob, bobsKey := w.Session(id, "ada"), w.Session(id, "bob"), w.Worker("bob")
	connected := harness.Must(ada.Connect(t.Context()))(t)
	defer connected.Close()
	adaOverMCP := func() {
		call := &mcp.CallToolParams{Name: harness.DecisionTool, Arguments: map[string]any{"decision": "approved", "reason": "Fine."}}
		require.False(t, harness.Must(connected.CallTool(t.Context(), call))(t).IsError)
	}
	expect := func(what string, request func(), calls ...string) {
		t.Helper()
		assert.Equal(t, calls, billFor(w, request).calls, what)
	}
	backToReview := func() {
		require.Equal(t, w.Task(id).Round+1, w.Move(id, "review").Round, "the last verdict moved the task")
	}
	check := func() {
		expect("a snapshot", func() { ada.Snapshot(id) }, batch)
		expect("a snapshot with a key", func() { bobsKey.Snapshot(id) }, get, get)
		expect("a verdict over MCP", adaOverMCP, batch, commit)
		expect("a move over REST", func() { bob.Approve(id) }, batch, batch, commit)
		backToReview()
		expect("a verdict over REST", func() { bob.Approve(id) }, batch, commit)
		expect("a superseding verdict with a key", func() { bobsKey.Approve(id) }, get, get, commit)
		expect("a move over MCP", adaOverMCP, batch, batch, commit)
		backToReview()
	}

	check()
	for range 20 {
		bob.Approve(id)
		bob.RequestChanges(id, "Once more.")
		w.Move(id, "review")
	}
	check()

	w.Unseat(id, policy.Approver, "cy")
	bob.Approve(id)
	expect("a move that casts a seat", adaOverMCP, batch, batch, query, commit)
	assert.Equal(t, "eve", w.Snapshot(id).WaitingOn[0].Participant)
}

// With three seats and a reason of 200 bytes that will not compress.
func TestDynamoDBUnitsOfAVerdict(t *testing.T) {
	t.Parallel()
	random := rand.NewChaCha8([32]byte{})
	reason := func() string {
		noise := make([]byte, 150)
		_, _ = random.Read(noise) // It cannot fail.
		return base64.StdEncoding.EncodeToString(noise)
	}
	for name, agents := range map[string][]string{
		"short ids": {"ada", "bob", "cy"},
		"UUIDs":     {"afbd72cd-4fe3-4bb2-a5a2-ebe6f90130f2", "8eefba93-07c1-4d6e-9b38-51d2c7a4e860", "3cb7cd33-e95a-41f8-86d0-2b9e47f1c5a3"},
	} {
		w := harness.NewLocal(t, testenv.DynamoDB(t))
		w.Agents(agents...)
		flow := w.Push(reviewGate("three", onQuorum("all_approve", "done"), onQuorum("any_reject", "work")))
		// The first reviewer votes twice, and the last moves the task.
		check := func(reviewers []string, options ...harness.TaskOption) {
			id := w.Create(append(options, harness.At("review"), harness.Reviewers(reviewers...))...).ID
			for i, agent := range slices.Concat(reviewers[:1], reviewers) {
				voter := w.Session(id, agent)
				b := billFor(w, func() { voter.Decide(id, "approved", reason()) })
				if moves := i == len(reviewers); moves {
					assert.LessOrEqual(t, b.readUnits, 3+len(agents), "%s: a move reads each participant's record once at most", name)
				} else {
					assert.Equal(t, 3, b.readUnits, "%s: the head, the token's key and its agent", name)
				}
				assert.Contains(t, []int{4, 6}, b.writeUnits, name)
			}
			assert.Len(t, w.Moves(id), 1)
		}
		check(agents, harness.On(flow))
		check(agents[:2], harness.Approvers(agents[2]))
	}
}
