package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v7"
)

const schemaVersion = 1

const itemColumns = "pk, sk, format, version, step, signal, body"

// The items keep their rowid. WITHOUT ROWID spills any row over a kilobyte onto
// a page of its own, and BenchmarkGet then takes up to twice as long.
const schema = `
CREATE TABLE IF NOT EXISTS items (
	pk      TEXT    NOT NULL,
	sk      TEXT    NOT NULL,
	format  INTEGER NOT NULL,
	version INTEGER NOT NULL,
	step    TEXT    NOT NULL,
	signal  TEXT    NOT NULL,
	body    BLOB,
	PRIMARY KEY (pk, sk)
);

CREATE TABLE IF NOT EXISTS changes (
	sequence INTEGER PRIMARY KEY,
	pk       TEXT    NOT NULL,
	sk       TEXT    NOT NULL,
	format   INTEGER NOT NULL,
	version  INTEGER NOT NULL,
	step     TEXT    NOT NULL,
	signal   TEXT    NOT NULL,
	body     BLOB
);

CREATE TABLE IF NOT EXISTS checkpoint (
	id        INTEGER PRIMARY KEY CHECK (id = 1),
	delivered INTEGER NOT NULL
);
INSERT OR IGNORE INTO checkpoint VALUES (1, 0);
`

// prepareFile gives a new file its schema, and refuses one from a newer release before changing it.
func prepareFile(ctx context.Context, conn *sql.Conn) error {
	var version int
	if err := conn.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version > schemaVersion {
		return fmt.Errorf("the file has schema version %d, and this release reads up to %d: upgrade Quorate to open it",
			version, schemaVersion)
	}
	if err := useWriteAheadLog(ctx, conn); err != nil {
		return err
	}
	if version == schemaVersion {
		return nil
	}
	_, err := conn.ExecContext(ctx, fmt.Sprintf("BEGIN IMMEDIATE; %s PRAGMA user_version = %d; COMMIT", schema, schemaVersion))
	return err
}

// useWriteAheadLog retries, because SQLite does not wait when two processes switch a new file at once.
func useWriteAheadLog(ctx context.Context, conn *sql.Conn) error {
	_, err := backoff.Retry(ctx, func() (sql.Result, error) {
		result, err := conn.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		if err != nil && !isBusy(err) {
			err = backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithBackOff(backoff.NewConstantBackOff(5*time.Millisecond)), backoff.WithMaxElapsedTime(lockTimeout))
	return backoff.LastError(err)
}

type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

// prepare compiles each query into the field that its key points to.
func prepare(source preparer, queries map[**sql.Stmt]string) (err error) {
	for field, query := range queries {
		if *field, err = source.PrepareContext(context.Background(), query); err != nil {
			return err
		}
	}
	return nil
}
