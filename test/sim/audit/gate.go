package audit

import (
	"slices"
	"time"

	"quorate/internal/task"
)

// consent is an exit that this round's verdicts have opened, with those that did.
type consent struct {
	exit
	support votes
}

func (c consent) decisionIDs() (ids []string) {
	for _, v := range c.support {
		ids = append(ids, v.id)
	}
	slices.Sort(ids)
	return ids
}

// consents returns the open exits in order. A rejection that a guard has heard closes every other.
func (l *life) consents(counted votes) []consent {
	var passes, vetoes []consent
	for _, e := range l.exits() {
		if e.requires == nil || l.outcome != "" {
			continue
		}
		switch t := l.tally(*e.requires, counted); {
		case t.met && e.isVeto():
			vetoes = append(vetoes, consent{e, t.support})
		case t.met:
			passes = append(passes, consent{e, t.support})
		}
	}
	if len(vetoes) > 0 {
		return vetoes
	}
	return passes
}

func (l *life) vetoed() bool { return slices.ContainsFunc(l.consents(l.votes()), consent.isVeto) }

// firstConsent returns the zero consent if none matches.
func (l *life) firstConsent(match func(consent) bool) consent {
	for _, open := range l.consents(l.votes()) {
		if match(open) {
			return open
		}
	}
	return consent{}
}

func needsNoHand(open consent) bool { return !open.byHand }

// checkMove returns the consent that a move had, if any.
func (c *commit) checkMove(move task.Event) (open consent) {
	id, r := c.head.ID, c.request
	c.require(move.Round == c.round && move.From == c.stepID, JustMoves, "%s left round %d at %s while in round %d at %s", id, move.Round, move.From, c.round, c.stepID)
	switch move.Cause {
	case task.ByQuorum:
		open = c.firstConsent(needsNoHand)
		c.require(!c.vetoed() || open.to == move.To, HeardRejection, "%s went on to %s over a rejection", id, move.To)
		c.require(open.to == move.To, c.countingGuarantee(), "%s moved to %s on %v, and round %d sends it to %q", id, move.To, move.DecisionIDs, c.round, open.to)
	case task.ByTurn:
		c.require(!c.vetoed(), HeardRejection, "a turn took %s on to %s over a rejection", id, move.To)
		c.require(c.endsTurn && !c.hasMoved && slices.Contains(c.exits(), exit{to: move.To}) && (c.kind == HandOff || c.signalled || !c.step().RequiresSignal),
			JustMoves, "%s moved without its runner finishing a turn of round %d", id, c.round)
	case task.BySubmission:
		c.require(c.kind == Submit && c.position(move.To) == c.firstGate(), JustMoves, "%s was submitted to %s, and nobody asked", id, move.To)
	default:
		open = c.firstConsent(func(open consent) bool { return open.to == move.To })
		c.require(c.kind == Move && !c.hasMoved, JustMoves, "%s moved by hand, and nobody asked", id)
		c.require(c.byAdmin() || c.position(move.To) <= c.firstGate(), JustMoves, "#%d moved %s past a gate, with no admin's key", r.Number, id)
		c.require(r.round() == 0 || r.round() == c.round, JudgedWork, "#%d saw round %d of %s, and moved it out of round %d", r.Number, r.round(), id, c.round)
	}
	c.require(slices.Equal(open.decisionIDs(), slices.Sorted(slices.Values(move.DecisionIDs))), c.countingGuarantee(),
		"%s moved to %s on %v, and should have on %v", id, move.To, move.DecisionIDs, open.decisionIDs())
	if !open.isVeto() {
		c.checkApprovers(c.life, open.support, c.freshFor(r))
	}
	c.hasMoved = true
	return open
}

func (l *life) countingGuarantee() Guarantee {
	if l.step().Gate != nil {
		return Requirements
	}
	return JustMoves
}

// checkApprovers expects none of some verdicts to be that of one who had by some moment lost their access, or a group that they voted in.
func (a *Auditor) checkApprovers(l *life, counted votes, by time.Duration) {
	for _, v := range l.verdicts {
		if counted[v.decider] != v || v.rejects() {
			continue
		}
		a.require(!a.lostAccess(v.decider, v.landedAt, by), AccessEnds, "%s counts the word of %s, who was locked out", l.head.ID, v.decider.ID)
		for _, group := range v.groups {
			// After a migration the gate may no longer name the group, and then counts nobody by it.
			named := slices.Contains(l.everyone().Groups, group)
			a.require(!named || a.enabled[membership{group, v.decider.ID}].everSince(by), Requirements, "%s counts the word of %s, who had left %s", l.head.ID, v.decider.ID, group)
		}
	}
}

// hears reports whether a verdict that stands bears on any of the step's guards.
func (l *life) hears(v *verdict) bool {
	return l.outcome == "" && slices.ContainsFunc(l.exits(), func(e exit) bool {
		if e.requires == nil {
			return false
		}
		t := l.tally(*e.requires, votes{v.decider: v})
		member, asked := memberIn(t.asked, v.decider)
		// A rejection withholds an approval, and where a guard asks whether a seat objects, an approval is the answer.
		answers := v.rejects() || v.approves() && e.isVeto() && l.step().Gate == nil && l.mayApprove(member)
		return len(t.support) > 0 || asked && answers
	})
}

func (a *Auditor) checkSettled(l *life) {
	open := l.firstConsent(needsNoHand)
	acts := l.step().Gate != nil || slices.ContainsFunc(l.head.Sessions, func(s task.Session) bool { return s.State != task.SessionIdle })
	guarantee := NoStranding
	if open.isVeto() {
		guarantee = HeardRejection
	}
	a.require(open.to == "" || !acts, guarantee, "%s stays at %s, and round %d sends it to %s", l.head.ID, l.stepID, l.round, open.to)
}
