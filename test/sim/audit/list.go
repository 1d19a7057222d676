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

// add expects an entry in a list, and in its group of that list.
func (want listing) add(kind task.ListKind, owner, group, entry string) {
	for _, list := range []task.List{{Kind: kind, Owner: owner}, {Kind: kind, Owner: owner, Group: group}} {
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
	want.add(task.AtStep, l.step, flow, id)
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

	members := []policy.Participant{policy.Agent(l.standing().runner())}
	for _, run := range l.head.Runs {
		if status, open := l.runs[run.ID]; open {
			inbox := task.AgentInbox
			if run.Holder.Person {
				inbox = task.PersonInbox
			}
			want.add(inbox, run.Holder.ID, string(status), id+run.ID)
			members = append(members, run.Holder)
		}
	}
	for _, seat := range l.standing().seats() {
		members = append(members, seat.Holder)
	}
	for _, s := range l.sessions {
		members = append(members, s.holder)
	}
	for _, p := range members {
		if !p.Person && p.ID != "" && !slices.Contains(l.head.DeletedAgents, p.ID) {
			want.add(task.WithAgent, p.ID, "", id)
		}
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
	return l != nil && l.runs[runID] != ""
}

// checkLists reads the stored entries, since the API hides those that are stale.
// Nothing is expected to be due: at rest, every lease and deadline has passed.
func (a *Auditor) checkLists(want listing) {
	lists := slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(a.listsWritten)))
	slices.SortFunc(lists, func(x, y task.List) int { return strings.Compare(fmt.Sprint(x), fmt.Sprint(y)) })
	for _, list := range slices.Compact(lists) {
		entries, _, err := a.store.List(ctx, list, "", limits.MaxPageSize)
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
	a.listsWritten[task.List{Kind: task.ListKind(fields[1]), Owner: fields[2]}] = true
}
