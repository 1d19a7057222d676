// Package testenv gives tests real, empty stores: SQLite always, and
// DynamoDB on moto under the build tag "integration".
package testenv

import (
	"path/filepath"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quorate/internal/storage/sqlite"
	"quorate/internal/storage/table"
	"quorate/test/testenv/dynamoproxy"
)

// Store is a table and its feed, which last until the test ends.
type Store struct {
	Table table.Table
	Feed  table.Feed
	// Reopen returns new adapters over the same data, as after a restart. The old ones stay usable.
	Reopen func() Store
	// Path is SQLite's file, and empty for DynamoDB.
	Path string

	// The rest is for DynamoDB alone. Endpoint is the proxy's URL, and AWS points at it.
	Endpoint  string
	TableName string
	AWS       aws.Config
	Proxy     *dynamoproxy.Proxy
}

type kind struct {
	name string
	open func(testing.TB) Store
}

// kinds gains DynamoDB under the build tag.
var kinds = []kind{{"sqlite", SQLite}}

// EachStore runs test as a subtest on a fresh store of each kind.
func EachStore(t *testing.T, test func(t *testing.T, s Store)) {
	t.Helper()
	for _, kind := range kinds {
		t.Run(kind.name, func(t *testing.T) { test(t, kind.open(t)) })
	}
}

// SQLite returns a store in a temporary file.
func SQLite(tb testing.TB) Store {
	tb.Helper()
	return openSQLite(tb, filepath.Join(tb.TempDir(), "quorate.db"))
}

func openSQLite(tb testing.TB, path string) Store {
	tb.Helper()
	opened, err := sqlite.Open(path)
	require.NoError(tb, err)
	tb.Cleanup(func() { assert.NoError(tb, opened.Close()) })
	return Store{Table: opened, Feed: opened, Path: path, Reopen: func() Store { return openSQLite(tb, path) }}
}
