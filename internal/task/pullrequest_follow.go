package task

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// FollowPullRequest brings a task into line with its pull request as that is now, and creates the task if need be.
// It goes by states and not by events, so giving it twice changes nothing, and missing one loses nothing.
type FollowPullRequest struct {
	Proposal
	// Workflow is for a task that does not exist yet.
	Workflow *workflow.Workflow
	// Title and Body are taken with each submission, so an edit between two voids nothing.
	Title, Body string

	// The rest is left out once the pull request is over.
	Labels, Paths []string
	Ownership     *policy.Ownership
	// Runner is the agent that opened it, if one did.
	Runner string
	// Authors are vouched for by the forge, and Named only by a commit.
	Authors, Named []policy.Participant
	Reviews        []ForgeReview
}

func (in FollowPullRequest) apply(c *Change) error {
	if err := in.open(c); err != nil || c.PullRequest.State == Merged {
		return err
	}
	if in.State.Over() {
		in.close(c)
		return nil
	}

	p, was := c.PullRequest, c.PullRequest.Proposal
	current, err := c.world.Texts(c.Head, c.TextVersions)
	if err != nil {
		return err
	}
	p.Proposal, p.Ownership = in.Proposal, in.Ownership
	// A base branch that is rewound makes the same commit change more.
	changed := was.Commit != in.Commit || was.Base != in.Base || was.BaseSetAt < in.BaseSetAt || !p.Unsubmitted && addsPaths(in.handoff(), current.Handoff)
	if changed {
		p.forgetReviews()
	}
	p.Unsubmitted = p.Unsubmitted || changed || was.State == Closed || was.ReopenedAt < in.ReopenedAt
	p.BaseSetAt, p.ReopenedAt = max(was.BaseSetAt, in.BaseSetAt), max(was.ReopenedAt, in.ReopenedAt)

	if err := cmp.Or(in.addAuthors(c), c.relabel(slices.DeleteFunc(slices.Clone(in.Labels), unfitForLabel), true), Recheck{}.apply(c)); err != nil {
		return err
	}
	doubt, err := c.takeReviews(in.Reviews)
	if err != nil {
		return err
	}
	ownersDoubt, err := c.doubtOfOwners()
	switch doubt = cmp.Or(doubt, c.doubtOfApprovals(), ownersDoubt); {
	case err != nil:
		return err
	case in.State == Draft:
		p.Unsubmitted = p.Unsubmitted || doubt != ""
		return nil
	case p.Unsubmitted:
		return in.submit(c, current)
	case doubt != "":
		return c.submitToFirstGate(doubt)
	case c.rejectersApprove():
		return c.submitToFirstGate(rejectionReplaced)
	case c.OnHold && c.Before.AwaitsAdmission() && !c.AwaitsAdmission():
		c.liftHold()
	}
	return nil
}

// open starts the task at its first gate, with nothing submitted yet.
func (in FollowPullRequest) open(c *Change) error {
	switch flow := in.Workflow; {
	case c.Before.Exists() && c.PullRequest == nil:
		return refusal.Conflict.Errorf("task %q is no pull request's, and has this one's id; delete it", c.ID)
	case c.Before.Exists():
		return nil
	case flow == nil || in.State == Draft || in.State == Closed:
		return refusal.NotFound.Errorf("there is no task %q, and none is made for a draft or a closed pull request", c.ID)
	case flow.FirstGate() == nil:
		return refusal.Conflict.Errorf("workflow %q has no gate, so it would release every pull request; give it one", flow.ID)
	}
	*c.Head = Head{
		ID: c.ID, Version: c.Version, FirstVersion: c.Version, CreatedAt: c.now, UpdatedAt: c.now, RoundStartedAt: c.now, Round: 1,
		WorkflowID: in.Workflow.ID, WorkflowVersion: in.Workflow.Version, StepID: in.Workflow.FirstGate().ID,
		PullRequest: &PullRequest{Unsubmitted: true},
	}
	c.Task = Of(c.Head, in.Workflow)
	c.log(Event{Action: TaskCreated, To: c.StepID})
	return nil
}

func (in FollowPullRequest) submit(c *Change, current Texts) error {
	if in.Runner != "" && c.Assignee == "" {
		c.Assignee = in.Runner
	}
	in.writeTexts(c, current)
	c.PullRequest.Unsubmitted = false
	if c.Before.Exists() {
		return c.submitToFirstGate("")
	}
	candidates, err := c.prepareFor(c.Task)
	if err != nil {
		return err
	}
	c.Round = 0
	c.arrive(c.Task, BySubmission, candidates)
	return nil
}

func (in FollowPullRequest) writeTexts(c *Change, current Texts) {
	texts := Texts{
		Title:       fmt.Sprintf("%.*s", limits.MaxTitleChars, cmp.Or(strings.TrimSpace(in.Title), in.URL)),
		Description: limits.Shorten(in.Body, limits.MaxTextBytes-len("…")), Handoff: in.handoff(),
	}
	if c.Before.Exists() {
		c.rewrite(NewTexts{&texts.Title, &texts.Description, &texts.Handoff}, current)
		c.workChanged()
	} else {
		Create{Texts: texts}.writeTexts(c)
	}
	c.Work.GivenRevision = in.Commit
	c.matchPaths(texts.Handoff.Paths, true)
}

// handoff has no paths if any is too many or too odd to match soundly, and then every requirement on paths applies.
func (in FollowPullRequest) handoff() Handoff {
	handoff := Handoff{
		Summary: fmt.Sprintf("Pull request %d of %s, from %s into %s.", in.Number, in.Repository, in.Branch, in.Base), URL: in.URL, Revision: in.Commit,
	}
	paths := slices.Compact(slices.Sorted(slices.Values(in.Paths)))
	if checkPaths(paths) == nil && !slices.ContainsFunc(paths, func(path string) bool { return path != strings.TrimSpace(path) }) {
		handoff.Paths = paths
	}
	return handoff
}

func addsPaths(now, judged Handoff) bool {
	return len(judged.Paths) > 0 && (len(now.Paths) == 0 || len(Without(now.Paths, judged.Paths)) > 0)
}

func (in FollowPullRequest) addAuthors(c *Change) error {
	// Anyone can put any name in a commit, so one whom only a commit names lowers no bar.
	for _, author := range slices.Concat(in.Authors, in.Named) {
		if err := c.hasRoomForAuthor(author); err != nil {
			return err
		}
		if !c.IsAuthor(author) {
			c.UnprovenAuthors = append(c.UnprovenAuthors, author)
		}
		c.addAuthor(author)
	}
	c.confirmAuthors(in.Authors...)
	return nil
}

// doubtOfApprovals says why what has been approved so far must be judged again, if it must.
func (c *Change) doubtOfApprovals() string {
	before := c.Before
	switch missedAt, _ := c.missedRequirement(); {
	case before.PullRequest == nil || len(c.Review.RejectedBy) > 0 || c.End.Outcome == OutcomeCancelled:
		return ""
	case slices.ContainsFunc(Without(c.Authors, before.Authors), func(p policy.Participant) bool { return slices.Contains(c.Review.ApprovedBy, p) }):
		return "one who approved it had a hand in it"
	case c.PullRequest.UnknownAuthor && !before.PullRequest.UnknownAuthor:
		return "someone unknown had a hand in it"
	case missedAt != "":
		return "a new label calls for another review"
	}
	return ""
}

// doubtOfOwners says so if a gate passed the commit on the word of its code owners, and would not on that of the present ones.
func (c *Change) doubtOfOwners() (string, error) {
	was, now := c.Before.ownership(), c.ownership()
	if !c.Gating.BehindGate || len(c.Review.RejectedBy) > 0 || c.End.Outcome == OutcomeCancelled || reflect.DeepEqual(was, now) {
		return "", nil
	}
	for _, visit := range c.Visits {
		if !c.Workflow.Gating(visit.StepID).Codeowners || visit.LastRound < c.FirstGateRound() || visit.LastRound == c.Round {
			continue
		}
		round, err := c.world.ClosedRound(c.Head, visit.LastRound)
		if err != nil {
			return "", err
		}
		var approvers []string
		for _, ballot := range round.Ballots {
			if ballot.Stands() && ballot.Verdict.Stance == policy.Approve && ballot.Verdict.Decider.Person {
				approvers = append(approvers, ballot.Verdict.Decider.ID)
			}
		}
		if was.MetBy(approvers) && !now.MetBy(approvers) {
			return "its code owners have changed", nil
		}
	}
	return "", nil
}

// close ends the task of a pull request that is over, unless what was merged is what was released.
func (in FollowPullRequest) close(c *Change) {
	p := c.PullRequest
	released := in.State == Merged && c.Releases(in.Commit, in.Base)
	if p.State == in.State || released {
		p.State = in.State
		return
	}
	// A push that is first seen with the closing will not look like one at a reopening.
	if p.Commit != in.Commit || p.Base != in.Base {
		p.forgetReviews()
	}
	in.BaseSetAt, in.ReopenedAt = p.BaseSetAt, p.ReopenedAt
	reason := "the pull request was closed"
	if p.Proposal, p.MergedUnreleased = in.Proposal, in.State == Merged; p.MergedUnreleased {
		reason = fmt.Sprintf("commit %s was merged into %s without a release", in.Commit, in.Base)
	}
	if !c.Before.Exists() {
		in.writeTexts(c, Texts{})
		c.submitWork()
	}
	if p.MergedUnreleased || !c.Ended() || c.End.Outcome.Passes() {
		c.cancel(reason)
	}
}
