package client

import (
	"context"
	"iter"

	"quorate/internal/api"
	"quorate/internal/base/limits"
)

// Pages yields each page of a list in turn, and stops after an error.
func Pages[P interface{ Next() string }](limit int, fetch func(api.Page) (P, error)) iter.Seq2[P, error] {
	return func(yield func(P, error) bool) {
		for request := (api.Page{Limit: limit}); ; {
			page, err := fetch(request)
			if request.Cursor = page.Next(); !yield(page, err) || err != nil || request.Cursor == "" {
				return
			}
		}
	}
}

// All gathers the items of every page of a list.
func All[L api.List[T], T any](ctx context.Context, fetch func(context.Context, api.Page) (L, error)) ([]T, error) {
	all := []T{}
	for page, err := range Pages(limits.MaxPageSize, func(page api.Page) (L, error) { return fetch(ctx, page) }) {
		if err != nil {
			return nil, err
		}
		all = append(all, page.Items()...)
	}
	return all, nil
}
