package engine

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
	// chunkSize bounds the memory of one fetch, and maxChunks the work for a filter that matches little.
	chunkSize = 100
	maxChunks = 20

	maxPositionBytes = 700
)

// row is an item of a list and its position. A nil item was filtered out.
type row[T any] struct {
	position string
	item     *T
}

// fetcher returns about n rows that come after a position, and whether more may follow them.
type fetcher[T any] func(after string, n int) (rows []row[T], more bool, err error)

// fillPage gathers one page of the named list. The name keeps a cursor from being used on another list.
func fillPage[T any](list string, page api.Page, fetch fetcher[T]) ([]T, api.More, error) {
	after, err := decodeCursor(list, page.Cursor)
	if err != nil {
		return nil, api.More{}, err
	}
	limit := pageSize(page, limits.DefaultPageSize)
	items, size := []T{}, 0
	for range maxChunks {
		rows, more, err := fetch(after, min(max(limit-len(items), 10), chunkSize))
		if err != nil {
			return nil, api.More{}, err
		}
		for _, row := range rows {
			if row.item != nil {
				if len(items) == limit || size >= pageBytes {
					return items, encodeCursor(list, after), nil
				}
				items, size = append(items, *row.item), size+encodedSize(row.item)
			}
			after = row.position
		}
		if !more {
			return items, api.More{}, nil
		}
		if len(items) == limit {
			break
		}
	}
	return items, encodeCursor(list, after), nil
}

func pageSize(page api.Page, byDefault int) int {
	return min(cmp.Or(max(page.Limit, 0), byDefault), limits.MaxPageSize)
}

func encodedSize(v any) int {
	encoded, _ := json.Marshal(v) // The API's types always encode.
	return len(encoded)
}

var errBadCursor = refusal.Invalid.Errorf("cursor is not one that this list gave; pass next_cursor unchanged, with the same filters")

func encodeCursor(list, position string) api.More {
	return api.More{NextCursor: base64.RawURLEncoding.EncodeToString([]byte(list + "#" + position))}
}

func decodeCursor(list, cursor string) (position string, err error) {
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

// parseCount reads a position that is a count, where the start of the list is 0.
func parseCount(position string) (int64, error) {
	n, err := strconv.ParseUint(cmp.Or(position, "0"), 10, 62)
	if err != nil {
		return 0, errBadCursor
	}
	return int64(n), nil
}

// rowsOf turns what the store found into rows.
func rowsOf[S, T any](found []S, convert func(S) (position string, item *T)) []row[T] {
	rows := make([]row[T], len(found))
	for i, each := range found {
		rows[i].position, rows[i].item = convert(each)
	}
	return rows
}
