package main

import (
	"fmt"

	"quorate/internal/api"
)

// compareScales shows what a long history, and a large store, add to an operation's time.
func compareScales(l *lab) {
	small, large := l.small(), l.large()
	short := shape{3, 10}
	type stage struct {
		*site
		subject
	}
	stages := []stage{
		{small, small.subject(unanimous, short)},
		{small, small.subject(unanimous, shape{3, 10_000})},
		{large, large.subject(unanimous, short)},
	}
	get := func(path string) func(stage) operation {
		return func(s stage) operation { return scene{s.subject}.each(onTask(s.admin, "GET "+path, "")) }
	}
	list := func(path string) func(stage) operation {
		return func(s stage) operation { return rest(s.admin, "GET "+path, "").always }
	}

	printHeader("Median, 1 client", "10 verdicts, 1,000 tasks", "10,000 verdicts", fmt.Sprintf("%d tasks", *manyTasks))
	// Those that add to the history come last.
	for _, c := range []struct {
		name string
		op   func(stage) operation
	}{
		{"Snapshot", get("/quorum")},
		{"Decisions", get("/decisions")},
		{"Decisions with superseded, a page of 10", get("/decisions?include=superseded&limit=10")},
		{"Activity, a page of 10", get("/activity?limit=10")},
		{"Sessions", get("/sessions")},
		{"Tasks, a page of 50", list("/tasks?workflow_id=office-default&limit=50")},
		{"A board column, a page of 50", list("/tasks?workflow_id=office-default&step_id=work&brief=true&limit=50")},
		{"Stuck tasks, a page of 10", list("/tasks?state=stuck&limit=10")},
		{"Inbox, a page of 50", func(s stage) operation { return rest(s.agent("busy"), "GET /runs?limit=50", "").always }},
		{"Claim a run from the inbox", func(s stage) operation { return claimFromInbox(s.site) }},
		{"Claim a seat", func(s stage) operation { return claimSeat(s.site, scene{s.subject}) }},
		{"Verdict", func(s stage) operation { return scene{s.subject}.each(verdict) }},
	} {
		t := measure(1, 600, c.op(stages[0]), c.op(stages[1]), c.op(stages[2]))
		base := t[0].median()
		printRow(c.name, ms(base), ratio(t[1].median(), base), ratio(t[2].median(), base))
	}
}

// claimFromInbox puts a new task in for each that it takes, so that the inbox keeps its size.
func claimFromInbox(s *site) operation {
	claim := rest(s.agent("busy"), "POST /runs/claim", `{"lease_seconds":3600}`)
	return func(int) func() {
		must(s.admin.CreateTask(s.ctx, api.NewTask{Title: "More work", Description: reason(), Assignee: "busy"}))
		return claim.send
	}
}

// claimSeat adds a role to someone who is seated already, since a task may be at its limit of participants.
func claimSeat(s *site, tasks scene) operation {
	return func(client int) func() {
		id, who := tasks[client%len(tasks)].id, reviewer(client%2)
		check(s.admin.RemoveSeat(s.ctx, id, "watcher", who, ""))
		return rest(s.admin, "POST /tasks/"+id+"/seats", `{"role":"watcher","agent_profile_id":"`+who+`"}`).send
	}
}
