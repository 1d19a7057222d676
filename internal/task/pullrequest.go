package task

import (
	"slices"
	"strings"

	"quorate/internal/base/refusal"
	"quorate/internal/policy"
	"quorate/internal/workflow"
)

// PullRequestPrefix starts the id of each pull request's task, and of no other.
const PullRequestPrefix = "pr:"

// PullRequest is what a task knows of the pull request that it gates. The forge alone supplies its work:
// no key, handoff or turn can replace the commit. Only an admin, or whoever stopped it, can have the same one judged again.
type PullRequest struct {
	Proposal
	// Unsubmitted means that the proposal has changed, or been reopened, since a gate last had it. A draft's stays so.
	Unsubmitted bool `cbor:"20,keyasint,omitempty"`
	// Admitted means that a person has let agents see this commit of a stranger's.
	Admitted bool `cbor:"21,keyasint,omitempty"`
	// MergedUnreleased stays set until a person has said why.
	MergedUnreleased bool `cbor:"22,keyasint,omitempty"`
	// SentBackBy is the person who moved the task out of its review by hand, while nobody has rejected the commit.
	SentBackBy string `cbor:"23,keyasint,omitempty"`

	// Reviews has each known person's latest review of this commit and base.
	Reviews []StandingReview `cbor:"24,keyasint,omitempty"`
	// SeenReviews have each been taken or passed over once, so none can come to count for a later commit.
	SeenReviews []int64 `cbor:"25,keyasint,omitempty"`
	// IgnoredLogins are the first few whose review of this commit is nobody's verdict.
	IgnoredLogins []string `cbor:"26,keyasint,omitempty"`

	// Ownership is set if the workflow asks for code owners.
	Ownership *policy.Ownership `cbor:"30,keyasint,omitempty"`
}

// Proposal is a pull request as the forge last showed it.
type Proposal struct {
	Forge      string           `cbor:"1,keyasint"`
	Repository string           `cbor:"2,keyasint"`
	Number     int              `cbor:"3,keyasint"`
	URL        string           `cbor:"4,keyasint"`
	State      PullRequestState `cbor:"5,keyasint"`
	Commit     string           `cbor:"6,keyasint"`
	Branch     string           `cbor:"7,keyasint"`
	Base       string           `cbor:"8,keyasint"`
	Fork       bool             `cbor:"9,keyasint,omitempty"`
	// BaseSetAt and ReopenedAt are by the forge's clock, and show a change that was undone between two looks.
	BaseSetAt  Instant `cbor:"10,keyasint,omitempty"`
	ReopenedAt Instant `cbor:"11,keyasint,omitempty"`
	// ByStranger means that it comes from a fork, and that someone whom Quorate does not know opened it or pushed to it.
	ByStranger bool `cbor:"12,keyasint,omitempty"`
	// UnknownAuthor means that someone had a hand in it who could be any person without a login on the forge.
	UnknownAuthor bool `cbor:"13,keyasint,omitempty"`
}

// PullRequestState is where a pull request is in its life.
type PullRequestState string

// The states of a pull request. Closed is without a merge.
const (
	Ready  PullRequestState = "ready"
	Draft  PullRequestState = "draft"
	Closed PullRequestState = "closed"
	Merged PullRequestState = "merged"
)

// Over reports whether the pull request is no longer open.
func (s PullRequestState) Over() bool { return s == Closed || s == Merged }

func (p *PullRequest) clone() *PullRequest {
	if p == nil {
		return nil
	}
	c := *p
	c.Reviews = slices.Clone(p.Reviews)
	return &c
}

// Releases reports whether the task lets this very commit into this very branch.
func (h *Head) Releases(commit, base string) bool {
	p := h.PullRequest
	return p != nil && h.End.Outcome.Passes() && (p.State == Ready || p.State == Merged) && !p.Unsubmitted &&
		p.Commit == commit && p.Base == base && h.Submission.Revision == commit
}

// AwaitsAdmission reports whether agents are kept from a stranger's commit.
func (h *Head) AwaitsAdmission() bool {
	return h.PullRequest != nil && h.PullRequest.ByStranger && !h.PullRequest.Admitted
}

func (t Task) mayWakeAgents() bool {
	wakesSomeone := func(wake workflow.Wake) bool { return wake.Role != policy.Runner || t.Runner() != "" }
	return len(t.Gating.Everyone.Agents)+len(t.Gating.Everyone.Roles) > 0 || slices.ContainsFunc(t.entryWakes(), wakesSomeone)
}

// AwaitsPush reports whether a pull request's task stands outside its gates, with only a new commit to take it on.
func (t Task) AwaitsPush() bool {
	return t.PullRequest != nil && !t.Ended() && !t.Step.IsGate() && (!t.Gating.BehindGate || len(t.Review.RejectedBy) > 0)
}

// entryWakes are the step's, and the runner of a pull request that has been sent back.
func (t Task) entryWakes() []workflow.Wake {
	if t.AwaitsPush() {
		return append(slices.Clip(t.Step.Wakes), workflow.Wake{Role: policy.Runner})
	}
	return t.Step.Wakes
}

// pushOverdueAt is when a person should hear that the runner's turn has brought no commit.
func (t Task) pushOverdueAt() Instant {
	if !t.AwaitsPush() || t.Runner() == "" {
		return never
	}
	return t.after(UnclaimedAfter)
}

// couldBeUnknownAuthor reports whether a person's approval might be of their own commit.
func (c *Change) couldBeUnknownAuthor(p policy.Participant) (bool, error) {
	if c.PullRequest == nil || !c.PullRequest.UnknownAuthor || !p.Person {
		return false, nil
	}
	err := c.lookUp([]policy.Participant{p}, nil)
	return !c.VotesOnForge(c.roster.Standings[p].Logins), err
}

// VotesOnForge reports whether a person with these logins can give a verdict without a key.
func (h *Head) VotesOnForge(logins map[string]string) bool {
	return h.PullRequest != nil && logins[h.PullRequest.Forge] != ""
}

func (h *Head) ownership() *policy.Ownership {
	if h.PullRequest == nil {
		return nil
	}
	return h.PullRequest.Ownership
}

// named is all whom the step's requirements name, with the code owners if they ask for those.
func (t Task) named() policy.Panel {
	panel := t.Gating.Everyone
	if owned := t.ownership(); owned != nil && t.Gating.Codeowners {
		panel.People = including(slices.Clip(panel.People), owned.People...)
	}
	return panel
}

// MayRejudge refuses to let a request bring a pull request's task to a gate, unless the pull request is open, and an admin or whoever sent it back asks.
func (h *Head) MayRejudge(actor Actor) error {
	switch p := h.PullRequest; {
	case p == nil:
		return nil
	case p.State != Ready:
		return refusal.Conflict.Errorf("the pull request is in the state %s, so nothing is judged; change that at %s", p.State, p.URL)
	case !actor.Admin && !h.wasSentBackBy(actor):
		return refusal.Forbidden.Errorf("task %q is a pull request's, so its work comes from the forge; push to %s", h.ID, p.URL)
	}
	return nil
}

func (h *Head) wasSentBackBy(actor Actor) bool {
	return h.PullRequest != nil && h.PullRequest.SentBackBy != "" && actor.Participant == policy.Person(h.PullRequest.SentBackBy)
}

// noteSentBack lets a person undo their own move out of the review, unless that would undo a rejection or a cancellation too.
func (c *Change) noteSentBack(move Event, target Task) {
	rejects := func(b Ballot) bool { return b.Stands() && b.Verdict.Stance == policy.Reject }
	switch p := c.PullRequest; {
	case p == nil:
	case target.inReview():
		p.SentBackBy = ""
	case move.SentBack && len(c.Review.RejectedBy) == 0 && c.End.Outcome != OutcomeCancelled && !slices.ContainsFunc(c.Ballots, rejects):
		p.SentBackBy = c.actor.ID
	}
}

func checkIDIsNotReserved(id string) error {
	if strings.HasPrefix(id, PullRequestPrefix) {
		return refusal.Invalid.Errorf("ids that start with %q are for pull requests; choose another", PullRequestPrefix)
	}
	return nil
}
