package audit

import (
	"reflect"
	"slices"
	"strings"

	"quorate/internal/api"
	"quorate/internal/policy"
	"quorate/internal/task"
)

// work is one edition of what a task is for. A runner's turn makes a new one, even if the texts stay the same.
type work struct {
	texts task.Texts
	// It came to be in this version and round.
	version int64
	round   int
}

// followWork takes in whatever the commit's request did to the work, before any move that came of it.
func (c *commit) followWork() {
	r, texts := c.request, must(c.store.Texts(ctx, false, c.head))[0]
	changed, handedOff := !reflect.DeepEqual(texts, c.work.texts), c.entry.Event(task.HandoffRecorded) != nil
	worked := c.endsTurn && !isGate(c.step()) && c.outcome == ""
	if handedOff || worked || changed && !c.byAdmin() || !reflect.DeepEqual(texts.Handoff, c.work.texts.Handoff) {
		c.trustedPaths = nil
	}
	if handedOff {
		c.addAuthor(c.entry.Actor)
	}

	switch body := c.body.(type) {
	case api.NewTask:
		c.drafters = append(c.drafters, c.entry.Actor)
		c.addLabels(body.Labels)
		c.trust(&body.Handoff)
	case api.TaskEdit:
		if body.Labels != nil {
			c.addLabels(*body.Labels)
		}
		if changed {
			c.require(c.outcome == "" && c.position(c.stepID) < c.firstGate(), JudgedWork, "#%d edited %s at %s", r.Number, c.head.ID, c.stepID)
			c.drafters = append(c.drafters, c.entry.Actor)
		}
	case api.NewSubmission:
		c.submittedByHand(texts, changed, c.addLabels(body.Labels))
		c.trust(body.Handoff)
	default:
		c.require(!changed || c.endsTurn, JudgedWork, "the texts of %s changed, and nobody asked", c.head.ID)
		c.require(!changed || !isGate(c.step()) || len(c.lastWords(c.round)) == 0, JudgedWork, "#%d changed %s under its verdicts", r.Number, c.head.ID)
	}
	if c.endsTurn {
		c.drafters = nil
		delete(c.onlyAssigned, c.runner())
	}
	if changed || worked && len(c.submissions) > 0 {
		c.work = work{texts, c.head.Version, c.round}
	}
}

// addLabels never takes one off, since that lifts no requirement. It reports whether any is new.
func (l *life) addLabels(labels []string) bool {
	had := len(l.labels)
	for _, label := range labels {
		l.labels[strings.ToLower(label)] = true
	}
	return len(l.labels) > had
}

func (c *commit) trust(handoff *api.Handoff) {
	if handoff != nil && c.byAdmin() {
		c.trustedPaths = handoff.Paths
	}
}

// submittedByHand lets the same work be judged again only if it was cancelled or is newly labelled past a gate, or for an admin or one who has rejected it.
func (c *commit) submittedByHand(texts task.Texts, changed, labelled bool) {
	if c.entry.Event(task.TaskSubmitted) == nil {
		return
	}
	same := len(c.submissions) > 0 && reflect.DeepEqual(texts, c.submission().texts)
	if changed || !same {
		c.addAuthor(c.entry.Actor)
	}
	rejected := slices.ContainsFunc(c.verdicts, func(v *verdict) bool { return v.decider == c.entry.Actor && v.rejects() })
	lateLabel := labelled && c.position(c.stepID) > c.firstGate()
	c.require(!same || c.byAdmin() || rejected || lateLabel || c.outcome == task.OutcomeCancelled, JudgedWork, "#%d had the same work on %s judged again", c.request.Number, c.head.ID)
}

func (l *life) submission() work { return l.submissions[len(l.submissions)-1] }

// submit follows the work's coming to a gate, or being forced past one.
func (l *life) submit() {
	for _, drafter := range l.drafters {
		l.addAuthor(drafter)
	}
	if l.drafters = nil; len(l.submissions) == 0 || l.submission().version != l.work.version {
		l.submissions, l.approvers = append(l.submissions, l.work), map[policy.Participant]bool{}
	}
}

// checkSubmission expects a gate to have the present work, which has not changed during the round.
func (c *commit) checkSubmission() {
	if c.atOpenGate() {
		stored := c.head.Submission
		c.require(c.work.round < c.round && stored.Number >= len(c.submissions) && stored.Texts == c.head.TextVersions, JudgedWork,
			"round %d of %s judges %+v, and the work is %+v", c.round, c.head.ID, stored, c.work)
	}
}

// checkSeen expects a verdict that can help a gate to pass to say, in one way or another, that it is about the present submission.
func (c *commit) checkSeen(in api.Verdict) {
	r, present := c.request, c.submission()
	withRevision := slices.DeleteFunc(slices.Clone(c.submissions), func(w work) bool { return w.texts.Handoff.Revision != in.Revision })
	var seen bool
	switch grant := r.Caller.Grant; {
	case in.Revision != "" && in.Revision != present.texts.Handoff.Revision:
	case in.Round != 0, grant != nil && grant.RunID != "", in.Revision != "" && len(withRevision) == 1:
		seen = true
	case grant != nil:
		seen = c.tokens[r.Credential].seenVersion >= present.version
	default:
		seen = len(c.submissions) == 1
	}
	c.require(seen, JudgedWork, "#%d counts for submission %d of %s, which its decider need not have seen", r.Number, len(c.submissions), c.head.ID)
}
