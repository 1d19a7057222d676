package engine

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"quorate/internal/api"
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
	list, now := narrowestList(filter), e.now()
	tasks, more, err := fillPage(string(list.Kind), page, func(after string, n int) ([]row[api.Task], bool, error) {
		found, more, err := e.listed(ctx, list, after, n)
		if err != nil {
			return nil, false, err
		}
		var heads []*task.Head
		var views []*api.Task
		rows := rowsOf(found, func(l listedTask) (string, *api.Task) {
			view := l.View(task.Texts{}, now)
			if !l.Exists() || !matches(filter, view) {
				return l.Position, nil
			}
			heads, views = append(heads, l.Head), append(views, &view)
			return l.Position, &view
		})
		texts, err := e.store.Texts(ctx, filter.Brief, heads...)
		for i, text := range texts {
			views[i].Title, views[i].Description, views[i].Handoff = text.Title, text.Description, api.Handoff(text.Handoff)
			if filter.Brief {
				views[i].Seats = []api.Seat{}
			}
		}
		return rows, more, err
	})
	return api.TaskList{Tasks: tasks, More: more}, err
}

func checkFilter(filter api.TaskFilter) error {
	if !slices.Contains([]policy.State{"", policy.Clear, policy.Awaiting, policy.Stuck}, policy.State(filter.State)) {
		return refusal.Invalid.Errorf("state must be clear, awaiting or stuck, not %.40q", filter.State)
	}
	if !slices.Contains([]string{"", "true", "false"}, filter.Attention) && !slices.Contains(api.AttentionCodes, api.AttentionCode(filter.Attention)) {
		return refusal.Invalid.Errorf("attention must be true, false or one of %v, not %.40q", api.AttentionCodes, filter.Attention)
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
	list := task.List{Group: filter.WorkflowID}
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

func matches(filter api.TaskFilter, t api.Task) bool {
	is := func(wanted, actual string) bool { return wanted == "" || wanted == actual }
	hasCode := slices.ContainsFunc(t.Quorum.Attention, func(a api.Attention) bool { return string(a.Code) == filter.Attention })
	return is(filter.WorkflowID, t.WorkflowID) && is(filter.StepID, t.StepID) && is(filter.State, string(t.Quorum.State)) &&
		(hasCode || is(filter.Attention, strconv.FormatBool(len(t.Quorum.Attention) > 0))) &&
		(filter.WaitingOn == "" || task.AwaitsPerson(t.Quorum.WaitingOn, filter.WaitingOn))
}

// listedTask is an entry of a list with its task as it is now, which may no longer belong there, or exist.
type listedTask struct {
	Listed
	task.Task
}

func (e *Engine) listed(ctx context.Context, list task.List, after string, n int) ([]listedTask, bool, error) {
	entries, more, err := e.store.List(ctx, list, after, n)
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
		t, err := e.withWorkflow(ctx, head)
		if err != nil {
			return nil, false, err
		}
		found[i] = listedTask{entries[i], t}
	}
	return found, more, nil
}

// walk visits a list's entries in order, until visit returns false.
func (e *Engine) walk(ctx context.Context, list task.List, after string, visit func(Listed) bool) error {
	for {
		entries, more, err := e.store.List(ctx, list, after, chunkSize)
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
