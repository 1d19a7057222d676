//go:build integration

package stories

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/test/harness"
	"quorate/test/testenv"
)

func manyNames(format string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf(format, i)
	}
	return names
}

func TestDynamoDBCallsAtAGateOfRequirementsWhateverItsGroupsAndPaths(t *testing.T) {
	t.Parallel()
	const get, batch, commit = "GetItem", "BatchGetItem", "TransactWriteItems"
	w := harness.NewLocal(t, testenv.DynamoDB(t))
	w.Agents("ada")
	ada, first, second := w.Worker("ada"), w.Person("p0"), w.Person("p1")
	w.Push(`{id: policy, steps: [{id: work},
		{id: review, gate: {require: [{agents: [ada]}, {groups: [backend], count: 2, when: {paths: ["src/**"]}}]}},
		{id: release, gate: {require: [{agents: [ada]}, {groups: [backend], count: 1}]}},
		{id: done}]}`)

	// The first gate is passed by a key and leads to another, which is passed by a token.
	billsWith := func(members, paths int) (bills []bill) {
		w.Group("backend", manyNames("p%d", members)...)
		id := w.Create(harness.On("policy"), harness.At("review"), harness.Revision("A", manyNames("src/file%d.go", paths)...)).ID
		expect := func(what string, request func(), calls ...string) {
			t.Helper()
			bills = append(bills, billFor(w, request))
			assert.Equal(t, calls, bills[len(bills)-1].calls, "%s, with %d members and %d paths", what, members, paths)
		}
		turn := ada.Claim(id)
		expect("a snapshot with a token", func() { turn.Snapshot(id) }, batch)
		expect("a snapshot with a key", func() { first.Snapshot(id) }, get, batch)
		expect("a verdict with a token", func() { turn.Approve(id) }, batch, commit)
		expect("a verdict with a key", func() { first.Approve(id) }, get, batch, commit)
		expect("a move with a key", func() { second.Approve(id) }, get, batch, batch, commit)
		first.Approve(id)
		turn = ada.Claim(id)
		expect("a move with a token", func() { turn.Approve(id) }, batch, batch, commit)
		require.Equal(t, api.OutcomeReleased, w.Task(id).Outcome)
		return bills
	}

	small, large := billsWith(2, 1), billsWith(1000, 3000)
	assert.Equal(t, small, large, "nor does any call read or write more")
}
