package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// listing holds the entries that each list should have: a task's id, followed in an inbox by a run's.
type listing map[task.List]map[string]bool

// add expects an entry in a list, and in its section of that list.
func (want listing) add(kind task.ListKind, owner, section, entry string) {
	for _, list := range []task.List{{Kind: kind, Owner: owner}, {Kind: kind, Owner: owner, Section: section}} {
		if want[list] == nil {
			want[list] = map[string]bool{}
		}
		want[list][entry] = true
	}
}

// expect adds a task's entries. The snapshot is what a client is told of the task itself.
func (want listing) expect(l *life, snapshot api.Snapshot) {
	id, flow := l.head.ID, l.flow.ID
	want.add(task.AllTasks, "", "", id)
	want.add(task.InWorkflow, flow, "", id)
	if l.outcome == "" {
		want.add(task.OpenTasks, "", flow, id)
		want.add(task.AtStep, l.stepID, flow, id)
	} else {
		want.add(task.WithOutcome, string(l.outcome), flow, id)
		want.add(task.EndedAtStep, l.stepID, flow, id)
	}
	for _, label := range l.head.Labels {
		want.add(task.WithLabel, strings.ToLower(label), "", id)
	}
	for word := range strings.FieldsSeq(strings.ToLower(l.work.texts.Title)) {
		want.add(task.WithWord, word, "", id)
	}
	if snapshot.State != policy.Clear {
		want.add(task.InState, string(snapshot.State), flow, id)
	}
	if len(snapshot.Attention) > 0 {
		want.add(task.NeedAttention, "", flow, id)
	}
	for _, awaited := range snapshot.WaitingOn {
		if awaited.Type == "user" {
			want.add(task.AwaitPerson, awaited.Participant, flow, id)
		}
	}

	for _, group := range snapshot.WaitingOnGroups {
		want.add(task.AwaitGroup, group, flow, id)
	}
	for runID, run := range l.runs {
		inbox := task.AgentInbox
		if run.holder.Person {
			inbox = task.PersonInbox
		}
		want.add(inbox, run.holder.ID, string(run.status), id+runID)
	}
}

// InboxShown audits an inbox read while the lists lag. It may lack a run, and must not show one that had ended.
func (a *Auditor) InboxShown(r *Request, runs []api.Run) {
	for _, run := range runs {
		lastOpen, known := a.lastOpen[run.ID]
		recent := a.IsOpen(run.TaskID, run.ID) || known && lastOpen+a.bounds.Spread >= r.began
		a.require(recent && run.Party == api.PartyOf(r.Who), TrueLists, "#%d was shown %+v in the inbox of %s", r.Number, run, r.Who.ID)
	}
}

// IsOpen reports whether a run has yet to end.
func (a *Auditor) IsOpen(taskID, runID string) bool {
	l := a.living(taskID)
	return l != nil && l.runs[runID] != nil
}

// checkLists reads the stored entries, since the API hides those that are stale.
func (a *Auditor) checkLists(want listing) {
	lists := slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(a.listsWritten)))
	slices.SortFunc(lists, func(x, y task.List) int { return strings.Compare(fmt.Sprint(x), fmt.Sprint(y)) })
	for _, list := range slices.Compact(lists) {
		entries, _, err := a.store.List(ctx, "", limits.MaxPageSize, list)
		var got []string
		for _, entry := range must(entries, err) {
			got = append(got, entry.TaskID+entry.RunID)
		}
		slices.Sort(got)
		wanted := slices.Sorted(maps.Keys(want[list]))
		a.require(slices.Equal(got, wanted), TrueLists, "the list %v has %v, and should have %v", list, got, wanted)
	}
}

// listWritten notes a list that has had an entry, so that it is checked even if it should now be empty.
func (a *Auditor) listWritten(partition string) {
	fields := strings.Split(partition, "#")
	// The lists of the sweep and of rechecks are judged by what comes of them: at rest, no deadline or lock-out has been missed.
	if kind := task.ListKind(fields[1]); !slices.Contains([]task.ListKind{task.Due, task.WithAgent, task.WithPerson, task.WithGroup}, kind) {
		a.listsWritten[task.List{Kind: kind, Owner: fields[2]}] = true
	}
}
