package sqlite

import (
	"context"
	"database/sql"
	"errors"

	"quorate/internal/storage/table"
)

var errPageFull = errors.New("the page is full")

// Scan implements table.Table. It reads a page at a time, since the log cannot be emptied while a read is open.
func (t *Table) Scan(ctx context.Context, visit func(table.Item) error) error {
	for after := (table.Key{}); ; {
		var builder table.PageBuilder
		rows, err := t.reader.db.Query("SELECT "+itemColumns+" FROM items WHERE (pk, sk) > (?, ?) ORDER BY pk, sk", after.Partition, after.Sort)
		if err != nil {
			return unavailable(err)
		}
		err = eachRow(ctx, rows, func(item table.Item) error {
			if !builder.Add(item) {
				return errPageFull
			}
			return nil
		})
		if err != nil && !errors.Is(err, errPageFull) {
			return err
		}
		for _, item := range builder.Page.Items {
			if err := visit(item); err != nil {
				return err
			}
			after = item.Key
		}
		if !builder.Page.More {
			return nil
		}
	}
}

// Snapshot implements table.Snapshotter with one read transaction, which holds up no commit.
func (t *Table) Snapshot(ctx context.Context, visit func(table.Item) error) error {
	instant, err := t.reader.db.Begin()
	if err != nil {
		return unavailable(err)
	}
	defer func() { _ = instant.Rollback() }() // It wrote nothing.
	for _, query := range []string{
		// In this order a restore only appends to the index.
		"SELECT pk, sk, format, version, step, '', body FROM items ORDER BY pk, sk",
		"SELECT " + itemColumns + " FROM items WHERE (pk, sk) IN (SELECT pk, sk FROM changes WHERE sequence > (SELECT delivered FROM checkpoint)) ORDER BY pk, sk",
	} {
		rows, err := instant.Query(query)
		if err != nil {
			return unavailable(err)
		}
		if err := eachRow(ctx, rows, visit); err != nil {
			return err
		}
	}
	return nil
}

func eachRow(ctx context.Context, rows *sql.Rows, visit func(table.Item) error) error {
	defer rows.Close()
	var item table.Item
	for ctx.Err() == nil && rows.Next() {
		if err := rows.Scan(&item.Partition, &item.Sort, &item.Format, &item.Version, &item.Step, &item.Signal, &item.Body); err != nil {
			return unavailable(err)
		}
		if err := visit(item); err != nil {
			return err
		}
	}
	if err := errors.Join(ctx.Err(), rows.Err()); err != nil {
		return unavailable(err)
	}
	return nil
}
