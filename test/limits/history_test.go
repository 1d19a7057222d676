package limits_test

import (
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/task"
	"quorate/test/harness"
	"quorate/test/sim/memtable"
	"quorate/test/testenv"
)

// The table is the one in memory, which passes the same contract suite: under the race detector SQLite would take minutes.
func TestATaskWithTenThousandVerdictsPagesCorrectly(t *testing.T) {
	t.Parallel()
	const verdicts, deciders = 10_000, 3
	server := harness.Serve(t, testenv.Store{Table: &memtable.Table{}})
	w := harness.NewWorld(t, server.Admin)
	id := w.Create(harness.At("backlog")).ID
	var sent []string
	for n := range verdicts {
		// The first decider speaks once, so that one standing verdict lies behind all of the superseded ones.
		decider := strconv.Itoa(min(n, 1+n%(deciders-1)))
		sent = append(sent, record(t, server, decider, id, task.Approve("", task.Judged{})).Decision.ID)
	}
	standing := []string{sent[0], sent[verdicts-2], sent[verdicts-1]}

	assert.Equal(t, standing, harness.Map(w.Decisions(id), func(d api.Decision) string { return d.ID }))

	var listed, notSuperseded []string
	for _, decision := range w.AllDecisions(id) {
		if listed = append(listed, decision.ID); decision.SupersededAt.IsZero() {
			notSuperseded = append(notSuperseded, decision.ID)
		}
	}
	assert.Equal(t, sent, listed)
	assert.Equal(t, standing, notSuperseded)

	trail := w.Activity(id)
	for i, line := range trail {
		require.EqualValues(t, i+1, line.Seq)
	}
	assert.Equal(t, sent, harness.Map(trail[1:], func(l harness.Line) string { return l.Decision.ID }))

	assert.Len(t, harness.Must(w.API.Activity(t.Context(), id, api.Page{}))(t).Activity, 100)
	assert.Len(t, harness.Must(w.API.Activity(t.Context(), id, api.Page{Limit: 500}))(t).Activity, 500)
	assert.Len(t, harness.Must(w.API.Activity(t.Context(), id, api.Page{Limit: 501}))(t).Activity, 500)
}

func TestPagesOfTheLongestVerdictsFitLambdaAndLeaveNoneOut(t *testing.T) {
	t.Parallel()
	s := newService(t)
	const verdicts = 26
	for range verdicts {
		s.Decide("t", "noted", strings.Repeat(`"`, limits.MaxTextBytes))
	}

	for _, route := range []string{"/tasks/t/decisions?include=superseded&limit=500", "/tasks/t/activity?limit=500"} {
		found := 0
		for more := (api.More{}); found == 0 || more.NextCursor != ""; {
			answer := s.Send(http.MethodGet, route+"&cursor="+more.NextCursor, nil)
			assertFitsLambda(t, route, answer)
			more, found = api.More{}, found+strings.Count(answer.Body, `"noted"`)
			require.NoError(t, json.Unmarshal([]byte(answer.Body), &more))
			require.NotZero(t, found)
		}
		assert.Equal(t, verdicts, found, route)
	}
}
