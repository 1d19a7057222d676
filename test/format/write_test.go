package format_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"quorate/internal/storage/store"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

var write = flag.Bool("write", false, "keep what the story stores as the fixture of the current format, which must have none")

func TestTheStoryStoresEveryKindOfItem(t *testing.T) {
	t.Parallel()
	w := harness.NewLocal(t, testenv.SQLite(t))
	credentials := tell(t, w)
	kindsOfFormat2.requireEach(t, itemsIn(t, w.Store.Path))

	current := fixture(fmt.Sprintf("testdata/format-%d", store.Format))
	if *write {
		current.write(t, w, credentials)
	}
	require.DirExists(t, string(current), "a new format needs a fixture: run this test with -write")
}

func (f fixture) write(t *testing.T, w *harness.Local, credentials map[string]string) {
	require.NoDirExists(t, string(f), "a fixture stands for data that users have, so it never changes")
	record := record{WrittenAt: w.Clock.Now().UTC(), Credentials: credentials}
	for _, q := range questions() {
		answer := w.As(credentials[q.Holder]).Send(http.MethodGet, q.Route, nil)
		require.Less(t, answer.Status, http.StatusInternalServerError, answer.Body)
		q.Status, q.Answer = answer.Status, json.RawMessage(answer.Body)
		record.Exchanges = append(record.Exchanges, q)
	}
	require.NoError(t, w.Store.Table.(io.Closer).Close())

	require.NoError(t, os.MkdirAll(f.data(), 0o700))
	for path, contents := range map[string][]byte{
		localstack.Folder(f.data()).DatabasePath(): harness.Must(os.ReadFile(w.Store.Path))(t),
		localstack.Folder(f.data()).AdminKeyPath(): []byte(credentials["admin"] + "\n"),
		filepath.Join(f.data(), "signing.key"):     append(harness.Must(w.Server.Config.Secrets(t.Context()))(t)[0], '\n'),
		f.recordPath():                             harness.Must(json.Marshal(record))(t),
	} {
		require.NoError(t, os.WriteFile(path, contents, 0o600))
	}
}

// questions reads all that the story stored.
func questions() []exchange {
	routes := []string{
		"/agents", "/keys", "/workflows", "/workflows/release", "/workflows/release?version=1", "/workflows/broken", "/workflows/office-default",
		"/tasks", "/tasks?workflow_id=release", "/tasks?workflow_id=release&step_id=build", "/tasks?state=stuck", "/tasks?state=awaiting",
		"/tasks?attention=true", "/tasks?waiting_on=maya", "/tasks/deleted",
		"/audit", "/reports", "/people", "/groups", "/workflows/team", "/tasks?waiting_on=noor",
	}
	for _, id := range []string{
		"shipped", "overdue", "on-hold", "stuck", "unbound", "orphaned", "reborn", "admitted", "queued", "at-gate", "reworked",
		"unseated", "abandoned", "unsettled", "parked", "by-groups", "cancelled", "staged", pullRequestID,
	} {
		for _, part := range []string{"", "/decisions?include=superseded", "/activity", "/sessions", "/runs"} {
			routes = append(routes, "/tasks/"+id+part)
		}
	}
	return append(harness.Map(routes, func(route string) exchange { return exchange{Holder: "admin", Route: route} }),
		exchange{Holder: "maya", Route: "/runs"}, exchange{Holder: "dev", Route: "/runs"}, exchange{Holder: "revoked", Route: "/me"}, exchange{Holder: "disabled", Route: "/me"},
		exchange{Holder: "session", Route: "/tasks/at-gate/quorum"}, exchange{Holder: "run", Route: "/tasks/reworked/quorum"},
		exchange{Holder: "lapsed run", Route: "/tasks/reworked/quorum"})
}
