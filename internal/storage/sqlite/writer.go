package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	"quorate/internal/storage/table"
)

// writer is the process's one writing connection.
type writer struct {
	mu   sync.Mutex // held for a whole transaction
	db   *sql.DB
	conn *sql.Conn

	begin, commit, rollback       *sql.Stmt
	current, put, remove, publish *sql.Stmt
	advance, prune                *sql.Stmt
}

func openWriter(path string) (*writer, error) {
	// macOS needs fullfsync for a sync to reach the disk. Elsewhere it does nothing.
	db, err := openPool(path, 1, "synchronous(FULL)", "fullfsync(true)", "journal_size_limit(16777216)")
	if err != nil {
		return nil, err
	}
	w := &writer{db: db}
	if w.conn, err = db.Conn(context.Background()); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if err := prepareFile(context.Background(), w.conn); err != nil {
		return nil, errors.Join(err, w.close())
	}
	err = prepare(w.conn, map[**sql.Stmt]string{
		&w.begin:    "BEGIN IMMEDIATE",
		&w.commit:   "COMMIT",
		&w.rollback: "ROLLBACK",
		&w.current:  "SELECT version, step FROM items WHERE pk = ? AND sk = ?",
		&w.put: "INSERT INTO items (" + itemColumns + ") VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET " +
			"format = excluded.format, version = excluded.version, step = excluded.step, signal = excluded.signal, body = excluded.body",
		&w.remove:  "DELETE FROM items WHERE pk = ? AND sk = ?",
		&w.publish: "INSERT INTO changes (" + itemColumns + ") VALUES (?, ?, ?, ?, ?, ?, ?)",
		&w.advance: "UPDATE checkpoint SET delivered = max(delivered, ?)",
		// The last delivered change stays, so that SQLite numbers the next one after it.
		// AUTOINCREMENT would do the same at the price of one more page in every commit.
		&w.prune: "DELETE FROM changes WHERE sequence < ?",
	})
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

func (w *writer) close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	// SQLite keeps a connection open, log and locks included, while it has statements.
	var err error
	for _, statement := range []*sql.Stmt{w.begin, w.commit, w.rollback, w.current, w.put, w.remove, w.publish, w.advance, w.prune} {
		if statement != nil {
			err = errors.Join(err, statement.Close())
		}
	}
	if closeErr := w.conn.Close(); !errors.Is(closeErr, sql.ErrConnDone) {
		err = errors.Join(err, closeErr)
	}
	return errors.Join(err, w.db.Close())
}

// transact runs work in one synced transaction. Its error is one of the port's.
func (w *writer) transact(work func() error) (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer func() {
		if err != nil {
			// This fails when SQLite has rolled back by itself, as it does after most I/O errors.
			_, _ = w.rollback.Exec()
		}
	}()
	if _, err := w.begin.Exec(); err != nil {
		return unavailable(err)
	}
	if err := work(); err != nil {
		return unavailable(err)
	}
	if _, err := w.commit.Exec(); err != nil {
		return commitFailure(err)
	}
	return nil
}

// apply makes the writes if all of their conditions hold. It checks before it
// writes, so a commit that loses leaves nothing to undo in a shared transaction.
func (w *writer) apply(writes []table.Write) (applied bool, err error) {
	for _, write := range writes {
		if write.If == nil {
			continue
		}
		if holds, err := w.holds(write.Item.Key, *write.If); !holds {
			return false, err
		}
	}
	for _, write := range writes {
		if err := w.write(write); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (w *writer) holds(key table.Key, want table.Condition) (bool, error) {
	var stored table.Condition
	switch err := w.current.QueryRow(key.Partition, key.Sort).Scan(&stored.Version, &stored.Step); {
	case errors.Is(err, sql.ErrNoRows):
		return want.Version == 0, nil
	case err != nil:
		return false, err
	}
	return want.Version != 0 && stored == want, nil
}

func (w *writer) write(write table.Write) error {
	item := write.Item
	if write.Delete {
		_, err := w.remove.Exec(item.Partition, item.Sort)
		return err
	}
	var body any // NULL reads back as nil
	if len(item.Body) > 0 {
		body = item.Body
	}
	row := []any{item.Partition, item.Sort, int64(item.Format), item.Version, item.Step, item.Signal, body}
	if _, err := w.put.Exec(row...); err != nil || item.Signal == "" {
		return err
	}
	_, err := w.publish.Exec(row...)
	return err
}
