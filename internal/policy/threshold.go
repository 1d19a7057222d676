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

// required is the count shown beside the count received.
func (t Threshold) required(slateSize int) int {
	if n, ok := t.n(); ok {
		return n
	}
	if t == AnyReject {
		return 1
	}
	return slateSize
}

func (t Threshold) met(received, required int) bool {
	if t == MajorityApprove {
		return 2*received > required
	}
	return received >= required
}

// accepts reports whether a seat's stance adds to the count received.
func (t Threshold) accepts(stance Stance) bool { return t == AllDecide || stance == Approve }

// Understands reports whether a stance means anything to the threshold. A word that takes no side is a verdict to all_decide alone.
func (t Threshold) Understands(stance Stance) bool { return stance != Neutral || t == AllDecide }
