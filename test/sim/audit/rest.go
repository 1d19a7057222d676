package audit

import (
	"maps"
	"slices"

	"quorate/internal/api"
	"quorate/internal/engine"
	"quorate/internal/identity"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// AtRest audits a system whose faults have stopped and whose follow-ups have run. It reads through an engine, as a client would.
func (a *Auditor) AtRest(e *engine.Engine) {
	a.checkGroups()
	lists := listing{}
	for _, l := range a.lives {
		if l.head.Deleted {
			entries, _, err := a.store.Journal(ctx, l.head, 0, 1)
			a.require(err == nil && len(entries) == 0, TrueAnswers, "the history of the deleted task %s is still there", l.head.ID)
			continue
		}
		a.checkSettled(l)
		a.checkQueue(l)
		a.checkSessions(e, l)
		a.checkVotes(l)
		a.checkNothingDue(l)
		a.checkTrail(e, l)
		a.checkDecisions(e, l)
		snapshot := must(e.Snapshot(ctx, operator(), l.head.ID))
		a.checkExplained(l, snapshot)
		lists.expect(l, snapshot)
	}
	a.checkLists(lists)
}

func (a *Auditor) checkSessions(e *engine.Engine, l *life) {
	for _, id := range sortedKeys(l.sessions) {
		a.require(!l.sessions[id].mustEnd, Terminations, "%s lost its last capacity on %s, and keeps its session", l.sessions[id].holder.ID, l.head.ID)
	}
	eachPage(func(page api.Page) api.More {
		list := must(e.Sessions(ctx, operator(), l.head.ID, page))
		for _, shown := range list.Sessions {
			if s := l.sessions[shown.ID]; s != nil && a.lostAccess(s.holder, s.landedAt, a.now()) {
				a.require(shown.State == api.SessionCompleted, AccessEnds, "%s was locked out, and has session %s on %s", s.holder.ID, shown.ID, l.head.ID)
			}
		}
		return list.More
	})
}

// checkVotes expects an open round to have heard of every change to the directory that bears on its guards.
// A verdict that such a change overtook need only be found out before the gate passes.
func (a *Auditor) checkVotes(l *life) {
	heard := l.votes()
	maps.DeleteFunc(heard, func(_ policy.Participant, v *verdict) bool { return v.overtaken || !l.hears(v) })
	a.checkApprovers(l, heard, a.now())
}

func (a *Auditor) checkNothingDue(l *life) {
	for _, id := range sortedKeys(l.runs) {
		run := l.runs[id]
		a.require(run.status != api.Held, OneWorker, "run %s of %s is held long after its lease", id, l.head.ID)
		a.require(run.status != paused || a.now() < run.since+unclaimedAfter, NoSilence, "run %s of %s is never tried again", id, l.head.ID)
	}
}

// checkTrail expects every verdict in the audit trail, once, in the order of commit.
func (a *Auditor) checkTrail(e *engine.Engine, l *life) {
	var want, got []string
	for _, v := range l.verdicts {
		want = append(want, v.id)
	}
	eachPage(func(page api.Page) api.More {
		trail := must(e.Activity(ctx, operator(), l.head.ID, page))
		for _, line := range trail.Activity {
			if line.Action == string(task.DecisionRecorded) {
				got = append(got, line.Details.(api.Decision).ID)
			}
		}
		return trail.More
	})
	a.require(slices.Equal(want, got), StoredOnce, "the trail of %s has %v, and should have %v", l.head.ID, got, want)
}

// checkDecisions expects the verdicts of each step's latest round, with only each decider's last word standing.
func (a *Auditor) checkDecisions(e *engine.Engine, l *life) {
	type shown struct {
		id     string
		stands bool
	}
	var want, got []shown
	for _, v := range l.verdicts {
		for _, round := range l.lastRounds {
			if v.round == round {
				want = append(want, shown{v.id, l.lastWords(round)[v.decider] == v})
			}
		}
	}
	eachPage(func(page api.Page) api.More {
		list := must(e.Decisions(ctx, operator(), l.head.ID, true, page))
		for _, decision := range list.Decisions {
			got = append(got, shown{decision.ID, decision.SupersededAt.IsZero()})
		}
		return list.More
	})
	a.require(slices.Equal(want, got), StoredOnce, "the decisions of %s are %v, and should be %v", l.head.ID, got, want)
}

func eachPage(read func(api.Page) api.More) {
	page := api.Page{Limit: 40}
	for more := read(page); more.NextCursor != ""; more = read(page) {
		page.Cursor = more.NextCursor
	}
}

func operator() *engine.Caller { return &engine.Caller{Caller: identity.Operator()} }
