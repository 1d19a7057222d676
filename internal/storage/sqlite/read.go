package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"quorate/internal/storage/table"
)

// keysPerStatement covers what one request reads together.
const keysPerStatement = 8

// reader is a pool of read-only connections. In WAL mode they never wait for the writer.
type reader struct {
	db                             *sql.DB
	get, page, changes, checkpoint *sql.Stmt
	// getMany has a statement for each number of keys, from one up.
	getMany [keysPerStatement]*sql.Stmt
}

func openReader(path string) (*reader, error) {
	// Every commit empties a reader's cache, so a large one would only hold memory.
	db, err := openPool(path, readerCount(), "query_only(true)", "cache_size(-512)")
	if err != nil {
		return nil, err
	}
	r := &reader{db: db}
	// The scans have no LIMIT, because SQLite compiles a statement again whenever one is bound.
	queries := map[**sql.Stmt]string{
		&r.get:        "SELECT format, version, step, signal, body FROM items WHERE pk = ? AND sk = ?",
		&r.page:       "SELECT sk, format, version, step, signal, body FROM items WHERE pk = ? AND sk >= ? AND sk < ? ORDER BY sk",
		&r.changes:    "SELECT sequence, " + itemColumns + " FROM changes WHERE sequence > ? ORDER BY sequence",
		&r.checkpoint: "SELECT delivered FROM checkpoint",
	}
	var selects []string
	for i := range r.getMany {
		selects = append(selects, fmt.Sprintf("SELECT %d, format, version, step, signal, body FROM items WHERE pk = ? AND sk = ?", i))
		queries[&r.getMany[i]] = strings.Join(selects, " UNION ALL ")
	}
	if err := prepare(db, queries); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return r, nil
}

// Get implements table.Table.
func (t *Table) Get(ctx context.Context, key table.Key) (table.Item, error) {
	if err := ctx.Err(); err != nil {
		return table.Item{}, unavailable(err)
	}
	item := table.Item{Key: key}
	err := t.reader.get.QueryRow(key.Partition, key.Sort).Scan(&item.Format, &item.Version, &item.Step, &item.Signal, &item.Body)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return table.Item{}, table.ErrNotFound
	case err != nil:
		return table.Item{}, unavailable(err)
	}
	return item, nil
}

// GetMany implements table.Table. Running a statement costs more than finding a key, so each finds several.
func (t *Table) GetMany(ctx context.Context, keys []table.Key) (map[table.Key]table.Item, error) {
	found := make(map[table.Key]table.Item, len(keys))
	for some := range slices.Chunk(keys, keysPerStatement) {
		if err := ctx.Err(); err != nil {
			return nil, unavailable(err)
		}
		if err := t.reader.find(some, found); err != nil {
			return nil, unavailable(err)
		}
	}
	return found, nil
}

func (r *reader) find(keys []table.Key, found map[table.Key]table.Item) error {
	parts := make([]any, 0, 2*len(keys))
	for _, key := range keys {
		parts = append(parts, key.Partition, key.Sort)
	}
	rows, err := r.getMany[len(keys)-1].Query(parts...)
	if err != nil {
		return err
	}
	defer rows.Close()

	var index int64
	var item table.Item
	for rows.Next() {
		if err := rows.Scan(&index, &item.Format, &item.Version, &item.Step, &item.Signal, &item.Body); err != nil {
			return err
		}
		item.Key = keys[index]
		found[item.Key] = item
	}
	return rows.Err()
}

// Page implements table.Table.
func (t *Table) Page(ctx context.Context, query table.Query) (table.Page, error) {
	if err := query.Check(); err != nil {
		return table.Page{}, err
	}
	if err := ctx.Err(); err != nil {
		return table.Page{}, unavailable(err)
	}
	page, err := t.reader.scan(query)
	if err != nil {
		return table.Page{}, unavailable(err)
	}
	return page, nil
}

func (r *reader) scan(query table.Query) (table.Page, error) {
	// Text compares by its bytes, and UTF-8 never holds 0xff.
	from, below := query.Prefix, query.Prefix+"\xff"
	if query.After != "" {
		from = query.After + "\x00"
	}
	rows, err := r.page.Query(query.Partition, from, below)
	if err != nil {
		return table.Page{}, err
	}
	defer rows.Close()

	builder := table.PageBuilder{Limit: query.Limit}
	item := table.Item{Partition: query.Partition}
	for rows.Next() {
		if err := rows.Scan(&item.Sort, &item.Format, &item.Version, &item.Step, &item.Signal, &item.Body); err != nil {
			return table.Page{}, err
		}
		if !builder.Add(item) {
			break
		}
	}
	return builder.Page, rows.Err()
}
