package engine

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"quorate/internal/api"
	"quorate/internal/api/paging"
	"quorate/internal/api/view"
	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// Tasks lists tasks, newest first. A task may be slow to join a list, but what is shown of it is current.
func (e *Engine) Tasks(ctx context.Context, caller *Caller, filter api.TaskFilter, page api.Page) (api.TaskList, error) {
	if err := cmp.Or(identity.Readers.Check(caller.Caller, "list every task"), checkFilter(filter)); err != nil {
		return api.TaskList{}, err
	}
	lists := []task.List{narrowestList(filter)}
	var groups []string
	if filter.WaitingOn != "" {
		var err error
		if groups, err = e.directory.GroupsOf(ctx, filter.WaitingOn); err != nil {
			return api.TaskList{}, err
		}
	}
	for _, group := range groups {
		lists = append(lists, task.List{Kind: task.AwaitGroup, Owner: group, Section: filter.WorkflowID})
	}
	tasks, more, err := paging.Fill(string(lists[0].Kind), page, func(after string, n int) ([]paging.Row[api.Task], bool, error) {
		found, more, err := e.listed(ctx, after, n, lists...)
		if err != nil {
			return nil, false, err
		}
		rows, err := e.matchingRows(ctx, caller, found, filter, groups)
		return rows, more, err
	})
	return api.TaskList{Tasks: tasks, More: more}, err
}

func (e *Engine) matchingRows(ctx context.Context, caller *Caller, found []listedTask, filter api.TaskFilter, groups []string) ([]paging.Row[api.Task], error) {
	rows, now := make([]paging.Row[api.Task], len(found)), e.now()
	var matching []int
	var heads []*task.Head
	for i, l := range found {
		if rows[i].Position = l.Position; l.Exists() && matches(filter, groups, l.Task, now) {
			matching, heads = append(matching, i), append(heads, l.Head)
		}
	}
	texts, err := e.store.Texts(ctx, filter.Brief, heads...)
	if err != nil {
		return nil, err
	}
	for n, i := range matching {
		viewer, err := e.viewer(ctx, caller, found[i].Task)
		if err != nil {
			return nil, err
		}
		if rows[i].Item = new(view.Task(found[i].Task, texts[n], viewer)); filter.Brief {
			rows[i].Item.Seats = []api.Seat{}
		}
	}
	return rows, nil
}

func checkFilter(filter api.TaskFilter) error {
	if !slices.Contains([]policy.State{"", policy.Clear, policy.Awaiting, policy.Stuck}, policy.State(filter.State)) {
		return refusal.Invalid.Errorf("state must be clear, awaiting or stuck, not %.40q", filter.State)
	}
	if !slices.Contains([]string{"", "true", "false"}, filter.Attention) && !slices.Contains(task.AttentionCodes, task.AttentionCode(filter.Attention)) {
		return refusal.Invalid.Errorf("attention must be true, false or one of %v, not %.40q", task.AttentionCodes, filter.Attention)
	}
	for _, id := range [][2]string{{"workflow_id", filter.WorkflowID}, {"step_id", filter.StepID}, {"waiting_on", filter.WaitingOn}} {
		if err := limits.CheckID(id[0], id[1]); id[1] != "" && err != nil {
			return err
		}
	}
	return nil
}

// narrowestList picks the list that is likely to hold the fewest tasks beside those that match.
func narrowestList(filter api.TaskFilter) task.List {
	list := task.List{Section: filter.WorkflowID}
	switch state := policy.State(filter.State); {
	case filter.WaitingOn != "":
		list.Kind, list.Owner = task.AwaitPerson, filter.WaitingOn
	case filter.Attention != "" && filter.Attention != "false":
		list.Kind = task.NeedAttention
	case state == policy.Stuck, state == policy.Awaiting && filter.StepID == "":
		list.Kind, list.Owner = task.InState, filter.State
	case filter.StepID != "":
		list.Kind, list.Owner = task.AtStep, filter.StepID
	case filter.WorkflowID != "":
		list = task.List{Kind: task.InWorkflow, Owner: filter.WorkflowID}
	default:
		list.Kind = task.AllTasks
	}
	return list
}

// matches takes the groups of the person whom the filter waits on.
func matches(filter api.TaskFilter, groups []string, t task.Task, now task.Instant) bool {
	is := func(wanted, actual string) bool { return wanted == "" || wanted == actual }
	if !is(filter.WorkflowID, t.WorkflowID) || !is(filter.StepID, t.StepID) {
		return false
	}
	if filter.State+filter.Attention+filter.WaitingOn == "" {
		return true
	}
	status := t.Status(now)
	hasCode := slices.ContainsFunc(status.Attention, func(a task.Attention) bool { return string(a.Code) == filter.Attention })
	return is(filter.State, string(status.State)) && (hasCode || is(filter.Attention, strconv.FormatBool(len(status.Attention) > 0))) &&
		(filter.WaitingOn == "" || t.Awaits(status, policy.Person(filter.WaitingOn), groups))
}

// listedTask is an entry of a list with its task as it is now, which may no longer belong there, or exist.
type listedTask struct {
	Listed
	task.Task
}

func (e *Engine) listed(ctx context.Context, after string, n int, lists ...task.List) ([]listedTask, bool, error) {
	entries, more, err := e.store.List(ctx, after, n, lists...)
	if err != nil {
		return nil, false, err
	}
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.TaskID
	}
	heads, err := e.store.Heads(ctx, ids)
	if err != nil {
		return nil, false, err
	}
	found := make([]listedTask, len(entries))
	for i, head := range heads {
		t, err := e.taskOf(ctx, head)
		if err != nil {
			return nil, false, err
		}
		found[i] = listedTask{entries[i], t}
	}
	return found, more, nil
}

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
