package task

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
)

// keptRevisions bounds the head. Once a task has had more submissions, only a round can name one.
const keptRevisions = 100

// Submission is the work that was last brought to a gate. It never changes under its verdicts: other work is the next submission.
type Submission struct {
	// Number counts from 1.
	Number      int          `cbor:"1,keyasint,omitempty"`
	WorkVersion int64        `cbor:"2,keyasint,omitempty"`
	Texts       TextVersions `cbor:"3,keyasint,omitzero"`
	Revision    string       `cbor:"4,keyasint,omitempty"`
	// EarlierRevisions has a hash of each earlier submission's revision. Two that collide are only taken for the same, which fails closed.
	EarlierRevisions []uint32 `cbor:"5,keyasint,omitempty"`
}

func revisionHash(revision string) uint32 { return crc32.ChecksumIEEE([]byte(revision)) }

// NamedByRevision reports whether this submission alone has had its revision.
func (s Submission) NamedByRevision() bool {
	return s.Revision != "" && len(s.EarlierRevisions) == s.Number-1 && !slices.Contains(s.EarlierRevisions, revisionHash(s.Revision))
}

// HasUnsubmittedWork reports whether the work has changed since a gate last had it.
func (h *Head) HasUnsubmittedWork() bool {
	return h.Submission.Number == 0 || h.Submission.WorkVersion != h.Work.Version
}

// submitWork makes the present work the submission, if it is not that already.
func (h *Head) submitWork() {
	h.Authors, h.Drafters = including(h.Authors, h.Drafters...), nil
	if !h.HasUnsubmittedWork() {
		return
	}
	last := h.Submission
	h.Submission = Submission{Number: last.Number + 1, WorkVersion: h.Work.Version, Texts: h.TextVersions, Revision: h.Work.Revision, EarlierRevisions: last.EarlierRevisions}
	if last.Number > 0 && len(last.EarlierRevisions) < keptRevisions {
		h.Submission.EarlierRevisions = append(slices.Clip(last.EarlierRevisions), revisionHash(last.Revision))
	}
	h.Review.ApprovedBy = nil
}

// checkSeen refuses a verdict in the open round that may be about another submission.
// A rejection that says nothing is let through, since it releases nothing.
func (t Task) checkSeen(actor Actor, judged Judged, stance policy.Stance) error {
	present := fmt.Sprintf("submission %d, in round %d", t.Submission.Number, t.Round)
	if t.Submission.Revision != "" {
		present += fmt.Sprintf(", at revision %.100q", t.Submission.Revision)
	}
	switch {
	case !t.AtOpenGate():
		return nil
	case judged.Revision != "" && judged.Revision != t.Submission.Revision:
		return refusal.Conflict.Errorf("revision %.100q is not under review: the task has %s; read that, and decide again", judged.Revision, present)
	case judged.Round != 0, stance != policy.Approve && !t.countsAnyVerdict(), judged.Revision != "" && t.Submission.NamedByRevision():
		return nil
	case actor.Token != nil && !t.MustRead(actor.Token):
		return nil
	// A token of format 1 has no id, and does not say when it was issued.
	case actor.Token != nil && (actor.Token.ID != "" || t.Submission.Number > 1):
		return refusal.Conflict.Errorf("the work has changed since this token last read it, and is now %s; call get_task_context, judge what it shows, and decide again", present)
	case t.Submission.Number == 1:
		return nil
	case judged.Revision != "":
		return refusal.Conflict.Errorf("an earlier submission may have had that revision too: the task has %s; read that, and decide again with round %d", present, t.Round)
	default:
		return refusal.Conflict.Errorf("say which submission you judged: the task now has %s; read that, and decide again with round %d", present, t.Round)
	}
}

// Submit brings new work from outside, and starts a round on it at the workflow's first gate.
// The texts that are nil stay.
type Submit struct {
	NewTexts
	// Labels are added in the same commit, so that no gate can pass the work without them.
	Labels []string
}

func (s Submit) apply(c *Change) error {
	gate := c.Workflow.FirstGate()
	if err := cmp.Or(c.requireStep("submit to it"), s.check(), c.MayRejudge(c.actor), c.checkTextsAreOwn(s.NewTexts), c.hasRoomForAuthor(c.actor.Participant)); err != nil {
		return err
	}
	if gate == nil {
		return refusal.Conflict.Errorf("workflow %q has no gate to submit to; edit or move the task instead", c.WorkflowID)
	}
	current, err := c.world.Texts(c.Head, c.TextVersions)
	if err != nil {
		return err
	}
	same, err := s.repeatsSubmission(c, current)
	if err != nil {
		return err
	}
	if err := c.setLabels(including(c.Labels, s.Labels...)); err != nil {
		return err
	}
	missedAt, _ := c.missedRequirement()
	judged := !same || missedAt != "" || c.MayResubmit(c.actor)
	if err := c.noteLabels(judged); err != nil || !judged {
		return err
	}

	if changed := c.rewrite(s.NewTexts, current); changed || !same {
		c.addAuthor(c.actor.Participant)
	}
	if s.Handoff != nil && c.actor.Admin && !c.Work.PathsTrusted {
		c.matchPaths(s.Handoff.Paths, true)
	}
	return c.submitToFirstGate("")
}

// submitToFirstGate starts a round on the present work. The reason is for work that was judged already.
func (c *Change) submitToFirstGate(reason string) error {
	gate := c.Workflow.FirstGate()
	if gate == nil {
		return refusal.Conflict.Errorf("workflow %q has no gate to submit to; migrate the task to a version that has one", c.WorkflowID)
	}
	c.Work.GivenRevision, c.FeedbackRound, c.SentBackVersion = c.Work.Revision, 0, 0
	if err := c.move(Event{To: gate.ID, Cause: BySubmission, Reason: reason}, nil); err != nil {
		return err
	}
	c.logSubmission()
	return nil
}

func (s Submit) repeatsSubmission(c *Change, current Texts) (bool, error) {
	submitted, err := current, error(nil)
	if c.Submission.Texts != c.TextVersions {
		submitted, err = c.world.Texts(c.Head, c.Submission.Texts)
	}
	return c.Submission.Number > 0 && s.Over(current).equal(submitted), err
}

// MayResubmit reports whether the actor may have the same work judged again. If an author could, it could outlast any rejection.
func (t Task) MayResubmit(actor Actor) bool {
	ballot := t.Ballots.Standing(actor.Participant)
	rejectedHere := ballot != nil && ballot.Verdict.Stance == policy.Reject
	return actor.Admin || t.End.Outcome == OutcomeCancelled || rejectedHere || t.wasSentBackBy(actor) || slices.Contains(t.Review.RejectedBy, actor.Participant)
}

func (c *Change) logSubmission() {
	c.log(Event{Action: TaskSubmitted, To: c.StepID, Submission: c.Submission.Number, Revision: c.Submission.Revision})
}
