package faults_test

import (
	"math"
	"slices"
	"testing"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// threeInstances serves one table three times over, each with its own connection, since one instance takes a task's commits in turn.
func threeInstances(t *testing.T, store testenv.Store) *office {
	first := harness.Start(t, store)
	o := newOffice(t, harness.NewWorld(t, first.Admin))
	for range 2 {
		o.urls = append(o.urls, harness.Serve(t, store.Reopen(), func(c *localstack.Config) { c.Secrets = first.Config.Secrets }).URL)
	}
	return o
}

func TestConcurrentRequestsAreLinearizable(t *testing.T) {
	t.Parallel()
	l := threeInstances(t, testenv.SQLite(t)).newLoad(2)
	l.start(0, func(n tally) bool { return n.answered >= 500 && n.moved > 0 && n.late > 0 })
	l.running.Wait()
	l.audit()
	t.Logf("%+v", l.count())

	// The same history, with one move that its verdict denies, must not pass.
	at := slices.IndexFunc(l.history, func(op porcupine.Operation) bool { return op.Output.(answer).moved })
	denied := l.history[at].Output.(answer)
	denied.moved = false
	l.history[at].Output = denied
	require.Equal(t, porcupine.Illegal, porcupine.CheckOperationsTimeout(model, l.history, harness.Patience))
}

func TestTheCheckerRejectsWrongHistories(t *testing.T) {
	type step struct {
		in  request
		out answer
	}
	approves := func(who people, received int) step {
		return step{request{verb: approve, who: who}, answer{step: "review", round: 1, seated: true, required: 3, received: received, moved: received == 3}}
	}
	sees := func(at string, round, required, received int) step {
		return step{request{verb: look}, answer{step: at, round: round, required: required, received: received}}
	}
	vetoes := step{request{verb: reject, who: bob}, answer{step: "review", round: 1, seated: true, required: 3, received: 1, moved: true}}
	returns := step{request{verb: move, step: "review"}, answer{step: "review", round: 3}}
	mayApprove := step{request{verb: approve, who: cyd, round: 1}, answer{unknown: true}}

	for name, c := range map[string]struct {
		start        []step
		right, wrong step
	}{
		"a lost verdict":              {[]step{approves(ada, 1)}, sees("review", 1, 3, 1), sees("review", 1, 3, 0)},
		"a verdict counted twice":     {[]step{approves(ada, 1)}, approves(ada, 1), approves(ada, 2)},
		"a gate passed early":         {[]step{approves(ada, 1), approves(bob, 2)}, sees("review", 1, 3, 2), sees("done", 2, 0, 0)},
		"an old round's verdict":      {[]step{approves(ada, 1), vetoes, returns}, sees("review", 3, 3, 0), sees("review", 3, 3, 1)},
		"a verdict without its move":  {[]step{approves(ada, 1), approves(bob, 2), mayApprove}, sees("done", 2, 0, 0), sees("review", 1, 3, 3)},
		"a 503 that lands and leaves": {[]step{mayApprove, sees("review", 1, 3, 0), sees("review", 1, 3, 1)}, sees("review", 1, 3, 1), sees("review", 1, 3, 0)},
	} {
		passes := func(last step) bool {
			var history []porcupine.Operation
			for i, s := range append(slices.Clone(c.start), last) {
				op := porcupine.Operation{Input: s.in, Output: s.out, Call: int64(2 * i), Return: int64(2*i + 1)}
				if s.out.unknown {
					op.Return = math.MaxInt64
				}
				history = append(history, op)
			}
			return porcupine.CheckOperations(model, history)
		}
		assert.True(t, passes(c.right), name)
		assert.False(t, passes(c.wrong), name)
	}
}
