package policy

import (
	"strconv"
	"strings"
)

// Threshold says how much agreement a guard needs.
type Threshold string

// The thresholds. NApprove is a prefix, followed by a positive number.
const (
	AllApprove      Threshold = "all_approve"
	AllDecide       Threshold = "all_decide"
	MajorityApprove Threshold = "majority_approve"
	AnyReject       Threshold = "any_reject"
	NApprove        Threshold = "n_approve:"
)

// AtLeast is the threshold of n approvals.
func AtLeast(n int) Threshold { return NApprove + Threshold(strconv.Itoa(n)) }

// Recognized reports whether the threshold has a meaning.
func (t Threshold) Recognized() bool {
	_, hasN := t.n()
	return hasN || t == AllApprove || t == AllDecide || t == MajorityApprove || t == AnyReject
}

// CountsSeats reports whether the threshold is measured against a slate, as all but the veto are.
func (t Threshold) CountsSeats() bool {
	return t == AllApprove || t == AllDecide || t == MajorityApprove || strings.HasPrefix(string(t), string(NApprove))
}

// n returns the N of n_approve:N.
func (t Threshold) n() (int, bool) {
	digits, found := strings.CutPrefix(string(t), string(NApprove))
	if !found {
		return 0, false
	}
	n, err := strconv.ParseUint(digits, 10, 31)
	return int(n), err == nil && n > 0
}

// Needs returns how many verdicts meet the threshold, from a panel of this size.
func (t Threshold) Needs(panelSize int) int {
	switch n, isNumber := t.n(); {
	case isNumber:
		return n
	case t == AnyReject:
		return 1
	case t == MajorityApprove:
		return panelSize/2 + 1
	default:
		return panelSize
	}
}

// NeedsOnlySome reports whether the threshold can be met while a member of the panel is silent.
func (t Threshold) NeedsOnlySome() bool {
	_, isNumber := t.n()
	return isNumber || t == MajorityApprove
}

// accepts reports whether a seat's stance adds to the count received.
func (t Threshold) accepts(stance Stance) bool { return t == AllDecide || stance == Approve }

// Understands reports whether a stance means anything to the threshold. A word that takes no side is a verdict to all_decide alone.
func (t Threshold) Understands(stance Stance) bool { return stance != Neutral || t == AllDecide }
