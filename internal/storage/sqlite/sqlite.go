// Package sqlite keeps a table, and its feed, in one SQLite file.
//
// Statements run without the caller's context: they take microseconds, and watching
// a context costs both database/sql and the driver more than the statement itself.
package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"quorate/internal/storage/table"
)

const (
	// lockTimeout is how long a commit waits for another process to finish writing.
	lockTimeout = 5 * time.Second
	maxReaders  = 8
)

// Table is a table.Table and its table.Feed. Several processes may open one file at once.
type Table struct {
	reader *reader
	writer *writer
	queue  commitQueue
	feed   feedState
}

var (
	_ table.Table = (*Table)(nil)
	_ table.Feed  = (*Table)(nil)
)

// Open opens the file at path, and creates it, for its owner alone, if there is none.
func Open(path string) (*Table, error) {
	t, err := open(path)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return t, nil
}

func open(path string) (*Table, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	w, err := openWriter(path)
	if err != nil {
		return nil, err
	}
	r, err := openReader(path)
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	return &Table{reader: r, writer: w, feed: feedState{wake: make(chan struct{}, 1)}}, nil
}

// Close waits for the transaction under way, and closes the file. Later calls fail with table.ErrUnavailable.
func (t *Table) Close() error {
	return errors.Join(t.reader.db.Close(), t.writer.close())
}

// createPrivately sets the mode, which SQLite copies to its side files. It must not open
// a file that exists: closing that would drop every lock that this process holds on it.
func createPrivately(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// openPool returns a pool whose connections, once made, stay open with their prepared statements.
func openPool(path string, size int, pragmas ...string) (*sql.DB, error) {
	options := url.Values{
		"_busy_timeout": {strconv.FormatInt(lockTimeout.Milliseconds(), 10)},
		"_pragma":       pragmas,
	}
	// The leading slash keeps a Windows drive letter from being read as a host.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options.Encode()}
	db, err := sql.Open("sqlite", uri.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db, nil
}

func readerCount() int { return min(runtime.GOMAXPROCS(0)+1, maxReaders) }
