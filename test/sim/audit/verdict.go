package audit

import (
	"maps"
	"slices"
	"time"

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
	// groups are those of the gate's that its decider was in, and has not been found to have left.
	groups []string
	// age is how old its round was.
	age               time.Duration
	askedAt, landedAt time.Duration
	// late means that its round or its seat had gone. One that came in time stops counting for good if it is set aside.
	late, counts bool
	// overtaken means that its decider left a group, or was disabled in one, while the request was under way.
	overtaken bool
}

func (v *verdict) approves() bool { return v.word == "approved" }
func (v *verdict) rejects() bool  { return v.word == "rejected" || v.word == "changes_requested" }

func (c *commit) recorded(event task.Event) {
	r, stored := c.request, event.Decision
	in := r.Body.(api.Verdict)
	v := &verdict{
		id: stored.Verdict.ID, word: in.Decision, round: event.Round, decider: r.Caller.Participant(), role: stored.Verdict.Role,
		groups: stored.Verdict.Groups, age: c.age(), askedAt: r.began, landedAt: c.now(),
	}
	v.late = v.round < c.round || !v.decider.Person && !c.hasVote(policy.Member{Participant: v.decider, Role: v.role})
	v.counts = !v.late && c.hears(v)

	c.require(stored.Comment == in.Comment && stored.Word == v.word && stored.Verdict.Decider == v.decider, StoredOnce, "#%d cast %+v, and %+v was stored", r.Number, in, stored)
	c.require(r.seen.FirstVersion == c.head.FirstVersion, OwnRound, "#%d judged a task that was deleted, and was stored on its namesake", r.Number)
	c.require(v.round == r.round() || r.round() == 0 && v.round <= r.seen.Round, OwnRound, "#%d was stored for round %d of %s, which it did not judge", r.Number, v.round, c.head.ID)
	c.require(v.round == c.round || stored.Late, OwnRound, "#%d judged round %d of %s, and counts in round %d", r.Number, v.round, c.head.ID, c.round)
	c.require(stored.Late == v.late && stored.NotCounted != v.counts, c.guaranteeFor(v), "#%d should have late=%t and counted=%t on %s: %+v", r.Number, v.late, v.counts, c.head.ID, stored)
	if !v.late {
		c.checkGroupsOf(v)
	}
	if v.counts && v.approves() {
		c.checkSeen(in)
	}
	c.verdicts = append(c.verdicts, v)
	if v.round < c.round && c.err == nil {
		c.checkBallots(v.round)
	}
}

// guaranteeFor names what is at stake in whether a verdict counts.
func (l *life) guaranteeFor(v *verdict) Guarantee {
	switch {
	case v.rejects():
		return HeardRejection
	case !l.mayApprove(policy.Member{Participant: v.decider, Role: v.role}):
		return NoOwnRelease
	case l.step().Gate != nil:
		return Requirements
	default:
		return RightPanel
	}
}

func (c *commit) setAside(event task.Event) {
	v := c.votes()[event.Who]
	if c.require(v != nil, StoredOnce, "a verdict of %s on %s was set aside, and none counts", event.Who.ID, c.head.ID); v == nil {
		return
	}
	askedAgain := c.kind == Wake && c.request.Who == v.decider
	c.require(!v.rejects(), HeardRejection, "the rejection of %s by %s was set aside", c.head.ID, v.decider.ID)
	c.require(askedAgain || c.mayHaveLostAccess(v.decider, v.askedAt), StoredOnce, "the verdict of %s on %s was set aside for no reason", v.decider.ID, c.head.ID)
	v.counts = false
}

// checkAskedAgain expects the approval of a decider who is woken to have been set aside.
func (c *commit) checkAskedAgain() {
	if v := c.votes()[c.request.Who]; v != nil && v.approves() && c.kind == Wake {
		asked := c.hasSeat(func(s seat) bool {
			return s.Participant == v.decider && s.votes && (s.source == named || slices.Contains(c.everyone().Roles, s.Role))
		})
		c.require(!asked, HeardRejection, "%s was asked again about %s, and their approval still counts", v.decider.ID, c.head.ID)
	}
}

// lastWords returns each decider's last verdict in a round. One that came late displaces none that came in time.
func (l *life) lastWords(round int) votes {
	last := votes{}
	for _, v := range l.verdicts {
		if earlier := last[v.decider]; v.round == round && (!v.late || earlier == nil || earlier.late) {
			last[v.decider] = v
		}
	}
	return last
}

func (l *life) votes() votes {
	counted := l.lastWords(l.round)
	maps.DeleteFunc(counted, func(_ policy.Participant, v *verdict) bool { return !v.counts })
	return counted
}

func (c *commit) ballots(round int) task.Ballots {
	if round == c.head.Round {
		return c.head.Ballots
	}
	return must(c.store.Rounds(ctx, c.head, round))[0].Ballots
}

// checkBallots holds a round's record to its verdicts. One that has ended also shows as void those that no guard heard in the end.
func (c *commit) checkBallots(round int) {
	last, ballots := c.lastWords(round), c.ballots(round)
	c.require(len(ballots) == len(last), StoredOnce, "round %d of %s holds %d verdicts, and should hold %d", round, c.head.ID, len(ballots), len(last))
	for _, ballot := range ballots {
		v, counts := last[ballot.Verdict.Decider], !ballot.Late && !ballot.Void
		c.require(v != nil && v.id == ballot.Verdict.ID && v.late == ballot.Late && (v.counts == counts || round < c.round && !counts),
			StoredOnce, "round %d of %s holds %+v, and should hold %+v", round, c.head.ID, ballot, v)
	}
}

// VerdictAcknowledged audits the answer to a vote.
func (a *Auditor) VerdictAcknowledged(r *Request, reply api.Recorded) {
	if a.require(r.landed != nil, StoredOnce, "#%d was acknowledged and not stored", r.Number); a.err != nil {
		return
	}
	event, told := r.landed.Events[0], reply.Decision
	moved := r.landed.Event(task.TaskMoved) != nil
	a.require(told.ID == event.Decision.Verdict.ID && told.Round == event.Round && told.Late == event.Decision.Late &&
		reply.Counted != event.Decision.NotCounted && reply.TransitionApplied == (moved && reply.Counted) && (reply.Counted || reply.Note != ""),
		TrueAnswers, "#%d was told %+v", r.Number, reply)
}
