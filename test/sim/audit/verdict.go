package audit

import (
	"cmp"
	"maps"
	"slices"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// verdict is a vote as its client cast it.
type verdict struct {
	id, word string
	round    int
	decider  policy.Participant
	role     policy.Role
	counts   bool
}

func (c *commit) recorded(event task.Event) {
	r, stored := c.request, event.Decision
	v := verdict{
		id: stored.Verdict.ID, word: r.Verdict.Decision, round: cmp.Or(r.Verdict.Round, r.seen.Round), role: stored.Verdict.Role,
		decider: policy.Participant{ID: r.Caller.Subject, Person: r.Caller.Role != api.AgentRole},
	}
	if grant := r.Caller.Grant; grant != nil && grant.RunID != "" {
		v.round = grant.Round
	}
	v.counts = v.round == c.round && (v.decider.Person || c.before.voters(v.role)[v.decider])

	c.require(stored.Comment == r.Verdict.Comment && stored.Word == v.word && stored.Verdict.Decider == v.decider,
		StoredOnce, "#%d cast %+v, and %+v was stored", r.Number, r.Verdict, stored)
	c.require(r.seen.Born == c.head.Born, OwnRound, "#%d judged a task that was deleted, and was stored on its namesake", r.Number)
	c.require(event.Round == v.round && stored.Late != v.counts, OwnRound,
		"#%d judged round %d of %s, now in round %d, and was stored for round %d with late=%t", r.Number, v.round, c.head.ID, c.round, event.Round, stored.Late)
	c.verdicts = append(c.verdicts, v)
	if v.round < c.round && c.err == nil {
		c.checkBallots(v.round, must(c.store.Rounds(ctx, c.head, v.round))[0].Ballots)
	}
}

// standingVerdicts returns each decider's last word in a round. One that does not count displaces none that does.
func (l *life) standingVerdicts(round int) map[policy.Participant]verdict {
	last := map[policy.Participant]verdict{}
	for _, v := range l.verdicts {
		if v.round == round && (v.counts || !last[v.decider].counts) {
			last[v.decider] = v
		}
	}
	return last
}

func (c *commit) checkBallots(round int, ballots task.Ballots) {
	want, got := map[string]bool{}, map[string]bool{}
	for _, v := range c.standingVerdicts(round) {
		want[v.id] = v.counts
	}
	for _, ballot := range ballots {
		got[ballot.Verdict.ID] = !ballot.Late
	}
	c.require(len(ballots) == len(want) && maps.Equal(want, got), StoredOnce, "round %d of %s holds %v, and should hold %v", round, c.head.ID, got, want)
}

// VerdictAcknowledged audits the answer to a vote.
func (a *Auditor) VerdictAcknowledged(r *Request, reply api.Recorded) {
	if a.require(r.landed != nil, StoredOnce, "#%d was acknowledged and not stored", r.Number); a.err != nil {
		return
	}
	event, told := r.landed.Events[0], reply.Decision
	moved := slices.ContainsFunc(r.landed.Events, func(e task.Event) bool { return e.Action == task.TaskMoved })
	a.require(told.ID == event.Decision.Verdict.ID && told.Round == event.Round && told.Late == event.Decision.Late &&
		reply.TransitionApplied == moved && (!told.Late || !reply.Counted), TrueAnswers, "#%d was told %+v", r.Number, reply)
}
