package harness

import (
	"encoding/json"
	"net/http"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/localstack"
	"quorate/test/testenv"
)

// Local is a World seen from inside too. Nothing runs in its background:
// a story calls Deliver and Sweep when it wants them, or Server.RunBackground.
type Local struct {
	*World
	Server *Server
	Store  testenv.Store
	Table  *Table
	Clock  *Clock
	Logs   *Logs

	delivered int
}

// EachLocal runs a story once for each store, as parallel subtests.
func EachLocal(t *testing.T, story func(t *testing.T, w *Local)) {
	t.Helper()
	if os.Getenv(DeploymentVariable) != "" {
		t.Skip("this story needs the inside of the local stack")
	}
	testenv.EachStore(t, func(t *testing.T, store testenv.Store) {
		t.Parallel()
		story(t, NewLocal(t, store))
	})
}

// NewLocal serves one store.
func NewLocal(tb testing.TB, store testenv.Store, options ...Option) *Local {
	tb.Helper()
	l := &Local{Store: store, Table: &Table{Table: store.Table}, Clock: &Clock{}}
	l.Server = Serve(tb, store, append(options, func(config *localstack.Config) { config.Table, config.Environment = l.Table, l.Clock })...)
	l.World, l.Logs = NewWorld(tb, l.Server.Admin), l.Server.Logs
	return l
}

// Elsewhere returns the same actor, talking to another instance of the service with the same table and clock.
// One instance takes a task's commits in turn, so a race needs two.
func (l *Local) Elsewhere(a Actor) Actor {
	l.tb.Helper()
	a.API.URL = listen(l.tb, localstack.New(l.Server.Config).Handler)
	return a
}

// Vars reads /debug/vars.
func (l *Local) Vars() (vars telemetry.Vars) {
	l.tb.Helper()
	response := l.SendToRoot(http.MethodGet, "/debug/vars", nil)
	require.Equal(l.tb, http.StatusOK, response.Status, response.Body)
	require.NoError(l.tb, json.Unmarshal([]byte(response.Body), &vars))
	return vars
}

// Deliver gives the stream's readers every waiting change, and those that follow from them. None may fail.
func (l *Local) Deliver() {
	l.tb.Helper()
	for range 100 {
		changes := l.TakeChanges()
		if len(changes) == 0 {
			return
		}
		require.Empty(l.tb, l.DeliverChanges(changes), "stream records failed:\n%s", l.Logs)
	}
	require.Fail(l.tb, "the stream never came to rest")
}

// TakeChanges takes the waiting changes off the stream, for a story to delay, repeat or reorder.
func (l *Local) TakeChanges() []table.Change {
	changes := l.Table.Changes()[l.delivered:]
	l.delivered += len(changes)
	return changes
}

// DeliverChanges gives one batch to both readers, and returns the changes that either of them failed.
func (l *Local) DeliverChanges(changes []table.Change) []table.Change {
	l.tb.Helper()
	return Must(l.Server.Stack.Deliver(l.tb.Context(), changes))(l.tb)
}

// Sweep runs the scheduled job once, with the stream delivered before and after.
func (l *Local) Sweep() {
	l.tb.Helper()
	l.Deliver()
	require.NoError(l.tb, l.Server.Stack.Followup.Sweep(l.tb.Context()))
	l.Deliver()
}
