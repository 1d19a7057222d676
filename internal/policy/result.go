package policy

import "slices"

// Reason says why a requirement is not met.
type Reason string

// The nine reasons. Where several of the first eight hold, the earliest is given.
const (
	GuardVariantUnrecognized Reason = "guard_variant_unrecognized"
	DecisionStoreUnwired     Reason = "decision_store_unwired"
	ParticipantStoreUnwired  Reason = "participant_store_unwired"
	EvaluationError          Reason = "evaluation_error"
	SlateEmpty               Reason = "slate_empty"
	ThresholdUnrecognized    Reason = "threshold_unrecognized"
	ThresholdUnsatisfiable   Reason = "threshold_unsatisfiable"
	ThresholdNotMet          Reason = "threshold_not_met"
	// SessionUnresolvable means that the guard was not evaluated, because the task has no active session.
	SessionUnresolvable Reason = "session_unresolvable"
)

// Stuck reports whether waiting for verdicts cannot help. A requirement that is met has no reason, and is not stuck.
func (r Reason) Stuck() bool { return r != "" && r != ThresholdNotMet }

// Result is where a requirement stands. Its Parts mirror the requirement's.
type Result struct {
	*Requirement
	Applicability
	// Reason is empty if the requirement is met or skipped.
	Reason Reason
	// Err is set with EvaluationError alone.
	Err error

	// Required and Received count verdicts in a leaf, and otherwise parts.
	Required, Received int
	// Support holds the verdicts that a leaf has received.
	Support []*Verdict
	// PanelSize is the number that "all" and "a majority" are taken of.
	// Able is how many could approve, with the members of groups counted no further than Required.
	PanelSize, Able int
	// Eligible holds the members of a leaf's panel who may approve, and Groups the groups whose members may.
	Eligible []Member
	Groups   []string
	// Authors holds the members of a leaf's panel who may not.
	Authors   []Member
	Escalated bool
	// Awaited holds the eligible members whose verdict could still help.
	Awaited []Member

	// NeedsAuthor means that those who may approve are too few, and Objected that too many of them have rejected.
	NeedsAuthor, Objected bool

	// Share is set on each part of a requirement for code owners.
	Share *Share

	Parts []Result
}

// Met reports whether the requirement lets its move happen.
func (r *Result) Met() bool { return r.Reason == "" && !r.Skipped }

// Each visits the result and all below it.
func (r *Result) Each(visit func(*Result)) {
	visit(r)
	for i := range r.Parts {
		r.Parts[i].Each(visit)
	}
}

// EachUnmet visits the leaves whose being met would help to meet the result.
func (r *Result) EachUnmet(visit func(leaf *Result)) {
	switch {
	case r.Reason == "":
	case r.IsLeaf():
		visit(r)
	default:
		for i := range r.Parts {
			r.Parts[i].EachUnmet(visit)
		}
	}
}

// EachUnmeetable visits the leaves that keep the result from ever being met.
func (r *Result) EachUnmeetable(visit func(leaf *Result)) {
	switch {
	case !r.Reason.Stuck():
	case r.IsLeaf():
		visit(r)
	default:
		for i := range r.Parts {
			r.Parts[i].EachUnmeetable(visit)
		}
	}
}

// AllSupport returns the verdicts that any leaf has received, each once.
func (r *Result) AllSupport() (support []*Verdict) {
	if r.IsLeaf() {
		return r.Support
	}
	r.Each(func(each *Result) { support = union(support, each.Support) })
	return support
}

// Hears reports whether a decider's verdict bears on the result. A rejection does by being withheld from an approval, too.
func (r *Result) Hears(verdict *Verdict) bool {
	switch {
	case !r.IsLeaf():
		return slices.ContainsFunc(r.Parts, func(part Result) bool { return part.Hears(verdict) })
	case slices.ContainsFunc(r.Support, func(v *Verdict) bool { return v.ID == verdict.ID }):
		return true
	case !r.Threshold.Understands(verdict.Stance) || !r.Threshold.Recognized():
		return false
	}
	isDecider := func(m Member) bool { return m.Participant == verdict.Decider }
	if r.IsVeto() {
		// At a gate with seats, an approval is the answer to whether a seat objects.
		return r.CountsAuthors && slices.ContainsFunc(r.Eligible, isDecider)
	}
	return verdict.Stance == Reject && (slices.ContainsFunc(r.Eligible, isDecider) || slices.ContainsFunc(r.Authors, isDecider))
}
