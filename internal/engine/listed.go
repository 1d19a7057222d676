package engine

import (
	"context"
	"slices"

	"quorate/internal/api/paging"
	"quorate/internal/task"
)

// ListedTask is an entry of a list with its task as it is now, which may no longer belong there, or exist.
type ListedTask struct {
	Listed
	task.Task
}

// Listed reads several lists as one, with their tasks.
func (e *Engine) Listed(ctx context.Context, after string, n int, lists ...task.List) ([]ListedTask, bool, error) {
	entries, more, err := e.store.List(ctx, after, n, lists...)
	if err != nil {
		return nil, false, err
	}
	found, err := e.withTasks(ctx, entries)
	return found, more, err
}

func (e *Engine) withTasks(ctx context.Context, entries []Listed) ([]ListedTask, error) {
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.TaskID
	}
	heads, err := e.store.Heads(ctx, ids)
	if err != nil {
		return nil, err
	}
	found := make([]ListedTask, len(entries))
	for i, head := range heads {
		t, err := e.taskOf(ctx, head)
		if err != nil {
			return nil, err
		}
		found[i] = ListedTask{entries[i], t}
	}
	return found, nil
}

// previewed is how many entries of each list an intersection looks at before it reads pages.
const previewed = 4

// intersect reads on through a union of lists, and keeps the entries that each of some others has too. It returns the position that it has come to.
// A list that has nothing for a long way lets the others skip that far, so the shortest sets the cost.
func (e *Engine) intersect(ctx context.Context, after string, n int, union, others []task.List) (entries []Listed, reached string, more bool, err error) {
	end := ""
	for _, list := range others {
		next, hasMore, err := e.store.List(ctx, after, previewed, list)
		if err != nil || len(next) == 0 {
			return nil, after, false, err
		}
		// With so few left, it is cheaper to skip to each than to read all that lies between.
		if after = max(after, justBefore(next[0].Position)); !hasMore {
			n, end = previewed, next[len(next)-1].Position
		}
	}
	entries, reached, more, err = e.intersectPages(ctx, after, n, union, others)
	return entries, reached, more && (end == "" || reached < end), err
}

func (e *Engine) intersectPages(ctx context.Context, after string, n int, union, others []task.List) (entries []Listed, reached string, more bool, err error) {
	if entries, more, err = e.store.List(ctx, after, n, union...); err != nil || len(entries) == 0 {
		return nil, after, false, err
	}
	reached = entries[len(entries)-1].Position
	for _, list := range others {
		if len(entries) == 0 {
			break
		}
		found, hasMore, err := e.store.List(ctx, justBefore(entries[0].Position), n, list)
		if err != nil || len(found) == 0 {
			return nil, reached, false, err
		}
		if last := found[len(found)-1].Position; hasMore && last < reached {
			reached, more = last, true
		}
		reached = max(reached, justBefore(found[0].Position))
		has := make(map[string]bool, len(found))
		for _, entry := range found {
			has[entry.Position] = true
		}
		entries = slices.DeleteFunc(entries, func(entry Listed) bool { return !has[entry.Position] })
	}
	return entries, reached, more, nil
}

func justBefore(position string) string { return position[:len(position)-1] }

// Walk visits a list's entries in order, until visit returns false.
func Walk(ctx context.Context, store ListReader, list task.List, after string, visit func(Listed) bool) error {
	for {
		entries, more, err := store.List(ctx, after, paging.ChunkSize, list)
		for _, entry := range entries {
			if after = entry.Position; !visit(entry) {
				return nil
			}
		}
		if err != nil || !more {
			return err
		}
	}
}
