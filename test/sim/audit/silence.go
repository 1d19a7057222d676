package audit

import (
	"slices"
	"time"

	"quorate/internal/api"
	"quorate/internal/policy"
)

// unclaimedAfter is how long an agent may leave a run in its queue before a person is told.
const unclaimedAfter = 15 * time.Minute

// checkReported expects the trail to have reported a task that cannot go on. The task may not have heard of a
// change to the directory yet, so here everybody is taken to be able to vote, in every group.
func (c *commit) checkReported() {
	if len(c.head.Alerts) == 0 {
		c.checkCanGoOn(c.life, func(policy.Participant) ([]string, bool) { return c.everyone().Groups, true })
	}
}

// checkExplained is for a system at rest, whose tasks know the directory as it is.
func (a *Auditor) checkExplained(l *life, snapshot api.Snapshot) {
	troubled := snapshot.State == policy.Stuck || len(snapshot.Attention) > 0
	a.require(!troubled || len(snapshot.Findings) > 0, NoSilence, "%s is in trouble, and no finding says why", l.head.ID)
	if !troubled {
		a.checkCanGoOn(l, func(p policy.Participant) ([]string, bool) {
			groups := slices.DeleteFunc(l.everyone().Groups, func(group string) bool { return !p.Person || !a.enabled[membership{group, p.ID}].holdsNow() })
			// One who has no key yet is still counted on in a group.
			return groups, a.canAct(p) || len(groups) > 0
		})
	}
	for _, id := range sortedKeys(l.runs) {
		run := l.runs[id]
		if l.outcome == "" && !run.holder.Person && run.status == api.Queued && a.now() > run.since+unclaimedAfter+a.bounds.Skew {
			a.require(slices.Contains(snapshot.Attention, api.Attention{Code: api.Unclaimed, Participant: run.holder.ID}), NoSilence, "nobody takes run %s of %s", id, l.head.ID)
		}
	}
}

// standing says whether someone can vote, and in which groups.
type standing func(policy.Participant) (groups []string, canVote bool)

func (a *Auditor) checkCanGoOn(l *life, standing standing) {
	step := l.step()
	asksForNothing := len(l.exits())+len(step.Wakes) == 0
	awaitsAuthor := false
	for author := range l.authors {
		awaitsAuthor = awaitsAuthor || author.Person && !isGate(step) && l.runner().ID == "" && l.round > 1
	}
	goesOn := l.outcome != "" || l.queued || asksForNothing || awaitsAuthor || l.awaitsTurn() || a.verdictsCanPass(l, standing)
	a.require(goesOn, NoSilence, "nothing can take %s on from %s, and it does not say so", l.head.ID, l.stepID)
}

// awaitsTurn reports whether the runner's turn can move the task. Where only a hand can, any turn is waited for first.
func (l *life) awaitsTurn() bool {
	return !l.vetoed() && slices.ContainsFunc(l.exits(), func(e exit) bool {
		underWay := false
		for _, run := range l.runs {
			underWay = underWay || run.role == policy.Runner || e.byHand
		}
		return underWay && e.requires == nil
	})
}

// verdictsCanPass asks what would happen if everyone approved who has not rejected.
// A gate that only a hand opens still has verdicts to wait for, until it has consented.
func (a *Auditor) verdictsCanPass(l *life, standing standing) bool {
	counted := l.votes()
	if len(l.consents(counted)) > 0 {
		return false
	}
	for p := range a.lockedOut {
		if groups, canVote := standing(p); canVote && (counted[p] == nil || !counted[p].rejects()) {
			counted[p] = &verdict{decider: p, word: "approved", groups: groups, age: l.age()}
		}
	}
	return len(l.consents(counted)) > 0
}
