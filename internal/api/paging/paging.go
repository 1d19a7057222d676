// Package paging cuts lists into pages, and makes and reads their cursors.
package paging

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf8"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
)

const (
	// pageBytes keeps a reply within Lambda's 6 MB, even after the proxy has escaped it again.
	pageBytes = 3 << 19
	// ChunkSize bounds the memory of one fetch, and MaxChunks the work for a filter that matches little.
	ChunkSize = 100
	MaxChunks = 20

	maxPositionBytes = 700
)

// Row is an item of a list and its position. A nil item was filtered out.
type Row[T any] struct {
	Position string
	Item     *T
}

// fetcher returns about n rows that come after a position, and whether more may follow them.
type fetcher[T any] func(after string, n int) (rows []Row[T], more bool, err error)

// Fill gathers one page of the named list. The name keeps a cursor from being used on another list.
func Fill[T any](list string, page api.Page, fetch fetcher[T]) ([]T, api.More, error) {
	after, err := DecodeCursor(list, page.Cursor)
	if err != nil {
		return nil, api.More{}, err
	}
	limit := Size(page, limits.DefaultPageSize)
	items, size := []T{}, 0
	for range MaxChunks {
		rows, more, err := fetch(after, min(max(limit-len(items), 10), ChunkSize))
		if err != nil {
			return nil, api.More{}, err
		}
		for _, row := range rows {
			if row.Item != nil {
				if len(items) == limit || size >= pageBytes {
					return items, EncodeCursor(list, after), nil
				}
				items, size = append(items, *row.Item), size+EncodedSize(row.Item)
			}
			after = row.Position
		}
		if !more {
			return items, api.More{}, nil
		}
		if len(items) == limit {
			break
		}
	}
	return items, EncodeCursor(list, after), nil
}

// Size returns how many items a page asks for.
func Size(page api.Page, byDefault int) int {
	return min(cmp.Or(max(page.Limit, 0), byDefault), limits.MaxPageSize)
}

// EncodedSize returns how many bytes a value takes as JSON.
func EncodedSize(v any) int {
	encoded, _ := json.Marshal(v) // The API's types always encode.
	return len(encoded)
}

var errBadCursor = refusal.Invalid.Errorf("cursor is not one that this list gave; pass next_cursor unchanged, with the same filters")

// EncodeCursor names a position in a list.
func EncodeCursor(list, position string) api.More {
	return api.More{NextCursor: base64.RawURLEncoding.EncodeToString([]byte(list + "#" + position))}
}

// DecodeCursor returns the position that a cursor of this list names.
func DecodeCursor(list, cursor string) (position string, err error) {
	if cursor == "" {
		return "", nil
	}
	decoded, err := base64.RawURLEncoding.Strict().DecodeString(cursor)
	position, found := strings.CutPrefix(string(decoded), list+"#")
	if err != nil || !found || len(position) > maxPositionBytes || !utf8.ValidString(position) {
		return "", errBadCursor
	}
	return position, nil
}

// ParseCount reads a position that is a count, where the start of the list is 0.
func ParseCount(position string) (int64, error) {
	n, err := strconv.ParseUint(cmp.Or(position, "0"), 10, 62)
	if err != nil {
		return 0, errBadCursor
	}
	return int64(n), nil
}

// RowsOf turns what the store found into rows.
func RowsOf[S, T any](found []S, convert func(S) (position string, item *T)) []Row[T] {
	rows := make([]Row[T], len(found))
	for i, each := range found {
		rows[i].Position, rows[i].Item = convert(each)
	}
	return rows
}
