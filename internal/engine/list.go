package engine

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/base/limits"
	"quorate/internal/identity"
	"quorate/internal/task"
)

// intersectedAtOnce is how many entries of each list one step of a search reads.
const intersectedAtOnce = 200

// Tasks lists tasks: open ones first, and newest first, but for those that wait on a person. A task may be slow to join a list, but what is shown of it is current.
func (e *Engine) Tasks(ctx context.Context, caller *Caller, filter api.TaskFilter, page api.Page) (api.TaskList, error) {
	filter.Query, filter.Label = strings.TrimSpace(filter.Query), strings.TrimSpace(filter.Label)
	if err := cmp.Or(identity.Readers.Check(caller.Caller, "list every task"), checkFilter(filter)); err != nil {
		return api.TaskList{}, err
	}
	q := taskQuery{Engine: e, caller: caller, filter: filter}
	if filter.WaitingOn != "" {
		var err error
		if q.groups, err = e.directory.GroupsOf(ctx, filter.WaitingOn); err != nil {
			return api.TaskList{}, err
		}
	}
	if filter.Query == "" || len(task.Words(filter.Query)) > 0 {
		q.passes = passesFor(filter, q.groups)
	}
	name := "tasks"
	if len(q.passes) > 0 {
		name = string(q.passes[0].union[0].Kind)
	}
	tasks, more, err := paging.Fill(name, page, func(position string, n int) ([]paging.Row[api.Task], bool, error) { return q.fetch(ctx, position, n) })
	return api.TaskList{Tasks: tasks, More: more}, err
}

// taskQuery is one request for a list of tasks. A position in it is the number of a pass, and a position in that.
type taskQuery struct {
	*Engine
	caller *Caller
	filter api.TaskFilter
	groups []string
	passes []pass
}

func (q taskQuery) fetch(ctx context.Context, position string, n int) (rows []paging.Row[api.Task], more bool, err error) {
	// The task whose id the query is comes before all others.
	if position == "" && limits.CheckID("q", q.filter.Query) == nil {
		rows, err := q.rows(ctx, "0", []Listed{{TaskID: q.filter.Query}}, func(task.Task) bool { return true })
		return append(rows, paging.Row[api.Task]{Position: "0"}), len(q.passes) > 0, err
	}
	position = cmp.Or(position, "0")
	number, err := paging.ParseCount(position[:1])
	if err != nil || int(number) >= len(q.passes) {
		return nil, false, err
	}
	current := q.passes[number]
	if len(current.others) > 0 {
		n = intersectedAtOnce
	}
	entries, reached, more, err := q.intersect(ctx, position[1:], n, current.union, current.others)
	if err != nil {
		return nil, false, err
	}
	if len(entries) > paging.ChunkSize {
		entries, reached, more = entries[:paging.ChunkSize], entries[paging.ChunkSize-1].Position, true
	}
	rows, err = q.rows(ctx, position[:1], entries, func(t task.Task) bool { return current.keeps(t.Head) && t.ID != q.filter.Query })
	if more {
		return append(rows, paging.Row[api.Task]{Position: position[:1] + reached}), true, err
	}
	if err != nil {
		return nil, false, err
	}
	// The next pass is begun at once, so that a list which ends with a full page can tell that it has ended.
	next := strconv.Itoa(int(number) + 1)
	rest, more, err := q.fetch(ctx, next, max(n-len(rows), 1))
	return slices.Concat(rows, []paging.Row[api.Task]{{Position: next}}, rest), more, err
}

func (q taskQuery) rows(ctx context.Context, prefix string, entries []Listed, keeps func(task.Task) bool) (rows []paging.Row[api.Task], err error) {
	found, err := q.withTasks(ctx, entries)
	if err != nil {
		return nil, err
	}
	var matching []ListedTask
	var heads []*task.Head
	now := q.now()
	for _, l := range found {
		if keeps(l.Task) && matches(q.filter, q.groups, l.Task, now) {
			matching, heads = append(matching, l), append(heads, l.Head)
		}
	}
	texts, err := q.store.Texts(ctx, q.filter.Brief, heads...)
	if err != nil {
		return nil, err
	}
	for i, l := range matching {
		if q.filter.Query != "" && l.ID != q.filter.Query && !task.Mentions(texts[i].Title, q.filter.Query) {
			continue
		}
		viewer, err := q.viewer(ctx, q.caller, l.Task)
		if err != nil {
			return nil, err
		}
		shown := view.Task(l.Task, texts[i], viewer)
		if q.filter.Brief {
			shown.Seats = []api.Seat{}
		}
		rows = append(rows, paging.Row[api.Task]{Position: prefix + l.Position, Item: &shown})
	}
	return rows, nil
}
