package notice

import (
	"context"
	"maps"
	"net/url"
	"slices"

	"quorate/internal/api/view"
	"quorate/internal/base/limits"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// reading is a cause, read together with its task as it now stands.
type reading struct {
	Writer
	task   task.Task
	status task.Status
	news   []news
	// members has the enabled people of each group that the gate names.
	members task.Roster
	admins  []string
}

// read finds no news of a task that has gone.
func (w Writer) read(ctx context.Context, c cause) (reading, error) {
	t, err := w.Engine.Load(ctx, c.TaskID)
	if err != nil || !t.Exists() || t.FirstVersion != c.FirstVersion {
		return reading{}, err
	}
	r := reading{Writer: w, task: t, status: t.Status(w.now())}
	r.news = slices.DeleteFunc(c.newsOf(t, r.status), func(n news) bool { return !slices.Contains(w.Topics, n.topic) })
	if slices.ContainsFunc(r.news, func(n news) bool { return len(n.groups) > 0 }) {
		if r.members, err = w.Directory.Roster(ctx, nil, t.Gating.Everyone.Groups, nil); err != nil {
			return reading{}, err
		}
	}
	if slices.ContainsFunc(r.news, func(n news) bool { return n.topic == Trouble }) {
		r.admins, err = w.Directory.AdminIDs(ctx)
	}
	return r, err
}

// named returns the ids of those whom some news names, in person or by a group, before any is ruled out.
func (r reading) named(n news) (ids []string) {
	if n.topic == Trouble {
		return r.admins
	}
	for _, p := range n.people {
		if p.Person {
			ids = append(ids, p.ID)
		}
	}
	for _, group := range n.groups {
		ids = slices.AppendSeq(ids, maps.Keys(r.members.Members[group]))
	}
	return ids
}

// recipient is a person, and the news that is for them.
type recipient struct {
	id, email string
	news      []news
}

// recipients returns, in order, those who are to be told. Given an id, it considers nobody else.
func (r reading) recipients(ctx context.Context, only string) ([]recipient, error) {
	named := map[string][]news{}
	for _, n := range r.news {
		for _, id := range slices.Compact(slices.Sorted(slices.Values(r.named(n)))) {
			if only == "" || id == only {
				named[id] = append(named[id], n)
			}
		}
	}
	people, err := r.Directory.PeopleByID(ctx, slices.Sorted(maps.Keys(named)))
	var all []recipient
	for _, person := range people {
		votes := person.CanVote || r.task.VotesOnForge(person.Logins)
		canMove := votes && r.task.Awaits(r.status, policy.Person(person.ID), r.members.GroupsOf(person.ID, r.task.Gating.Everyone.Groups))
		theirs := slices.DeleteFunc(named[person.ID], func(n news) bool { return n.asks() && !canMove })
		if len(theirs) > 0 && !person.Disabled {
			all = append(all, recipient{person.ID, person.Email, theirs})
		}
	}
	return all, err
}

const maxFindings = 10

func (r reading) notice(ctx context.Context, all []news) (Notice, error) {
	title, err := r.Engine.Title(ctx, r.task.Head)
	var findings []string
	for _, finding := range view.Snapshot(r.task, view.Viewer{Now: r.now()}).Findings {
		findings = append(findings, limits.Shorten(finding.Message, maxCommentBytes))
	}
	return write(all, title, findings[:min(len(findings), maxFindings)], r.PublicURL+"/#/tasks/"+url.PathEscape(r.task.ID)), err
}
