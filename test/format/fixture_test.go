// Package format_test opens data that an earlier Quorate stored, and data from a later one.
package format_test

import (
	"database/sql"
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"quorate/internal/cli/client"
	"quorate/internal/identity"
	"quorate/internal/storage/sqlite"
	"quorate/internal/storage/table"
	"quorate/internal/telemetry"
	"quorate/localstack"
	"quorate/test/harness"
	"quorate/test/testenv"
)

// fixture is a folder that holds a data folder, and a record of what the service answered when it was written.
// Its keys open nothing but itself.
type fixture string

const (
	format1 fixture = "testdata/format-1"
	format2 fixture = "testdata/format-2"
)

func (f fixture) data() string       { return filepath.Join(string(f), "data") }
func (f fixture) recordPath() string { return filepath.Join(string(f), "record.json") }

type record struct {
	WrittenAt   time.Time         `json:"written_at"`
	Credentials map[string]string `json:"credentials"`
	Exchanges   []exchange        `json:"exchanges"`
}

type exchange struct {
	Holder string          `json:"holder"`
	Route  string          `json:"route"`
	Status int             `json:"status"`
	Answer json.RawMessage `json:"answer"`
}

func (f fixture) record(t *testing.T) (r record) {
	require.NoError(t, json.Unmarshal(harness.Must(os.ReadFile(f.recordPath()))(t), &r))
	return r
}

// copy returns a data folder that the test may change.
func (f fixture) copy(t *testing.T) localstack.Folder {
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(f.data())))
	return localstack.Folder(folder)
}

// itemsIn reads a SQLite file with no help from the adapter.
func itemsIn(t *testing.T, path string) (items []table.Item) {
	db := harness.Must(sql.Open("sqlite", path))(t)
	defer db.Close()
	rows, err := db.QueryContext(t.Context(), "SELECT pk, sk, format, version, step, signal, body FROM items")
	require.NoError(t, err)
	defer rows.Close()
	for rows.Next() {
		var i table.Item
		require.NoError(t, rows.Scan(&i.Partition, &i.Sort, &i.Format, &i.Version, &i.Step, &i.Signal, &i.Body))
		items = append(items, i)
	}
	require.NoError(t, rows.Err())
	return items
}

// stores make a store of a data folder. DynamoDB joins them under the build tag.
var stores = map[string]func(*testing.T, localstack.Folder) testenv.Store{
	"sqlite": func(t *testing.T, folder localstack.Folder) testenv.Store {
		db := harness.Must(sqlite.Open(folder.DatabasePath()))(t)
		t.Cleanup(func() { require.NoError(t, db.Close()) })
		return testenv.Store{Table: db, Feed: db}
	},
}

// opened is a service on a fixture's data, at the moment when that was written. Nothing runs in its background yet.
type opened struct {
	*harness.World
	record
	server *harness.Server
	table  *harness.Table
}

func (f fixture) open(t *testing.T, store testenv.Store) opened {
	o := opened{record: f.record(t), table: &harness.Table{Table: store.Table}}
	clock, logs := &harness.Clock{}, &harness.Logs{}
	clock.Advance(time.Until(o.WrittenAt))
	secret := strings.TrimSpace(string(harness.Must(os.ReadFile(filepath.Join(f.data(), "signing.key")))(t)))
	stack := localstack.New(localstack.Config{
		Table: o.table, Feed: store.Feed, Secrets: identity.FixedSecret([]byte(secret)), Recorder: telemetry.New(logs), Environment: clock,
	})
	listener := httptest.NewServer(stack.Handler)
	t.Cleanup(listener.Close)
	o.server = &harness.Server{Stack: stack, Logs: logs}
	o.World = harness.NewWorld(t, client.Client{URL: listener.URL, Credential: o.Credentials["admin"]})
	return o
}

func (o opened) as(holder string) harness.Actor { return o.As(o.Credentials[holder]) }
