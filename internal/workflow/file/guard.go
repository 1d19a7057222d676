package file

import (
	"cmp"
	"strconv"
	"strings"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
)

const guardExample = "wait_for_quorum: {role: reviewer, threshold: all_approve}"

var thresholds = []string{
	string(policy.AllApprove), string(policy.AllDecide), string(policy.MajorityApprove),
	string(policy.AnyReject), string(policy.NApprove) + "N",
}

// guard reads the guard of a move's config, in either spelling. It returns nil if there is none, or after a fault.
func (p place) guard(config *node) *policy.Guard {
	n := config.get(policy.WaitForQuorum)
	if condition := config.get("if"); condition != nil {
		if n != nil {
			p.fault(condition, "the guard is given both with and without if; keep one")
		}
		if len(condition.children) == 0 {
			p.fault(condition, "if holds no guard; write if: {%s}, and check the indentation", guardExample)
		} else {
			p.keys(condition, conditionKeys)
		}
		n = condition.get(policy.WaitForQuorum)
	}
	if n == nil {
		return nil
	}
	if n.kind != mapping {
		p.fault(n, "%s is %s; write %s, and check the indentation", policy.WaitForQuorum, n.describe(), guardExample)
		return nil
	}
	p.keys(n, guardKeys)
	return &policy.Guard{
		Variant: policy.WaitForQuorum,
		Role:    p.role(cmp.Or(n.get("role"), n), p.word(n, "role"), decidingRoles),
		// A bad threshold needs no disabling: it never fires, and the stuck task names it.
		Threshold: p.forceable(new(bool)).threshold(n),
	}
}

// threshold returns a sound threshold in its one spelling, and any other as it was written.
func (p place) threshold(guard *node) policy.Threshold {
	n := guard.get("threshold")
	if n.absent() {
		p.fault(guard, "threshold is missing; %s", advise("", thresholds...))
		return ""
	}
	word, count, counted := strings.Cut(strings.ToLower(n.text), ":")
	threshold := policy.Threshold(strings.TrimSpace(word))
	if counted {
		number, _ := strconv.ParseUint(strings.TrimSpace(count), 10, 64) // A bad number gives one that is out of range.
		threshold += policy.Threshold(":" + strconv.FormatUint(number, 10))
	}
	switch {
	case threshold.Recognized():
		return threshold
	case n.kind != scalar, counted, strings.HasPrefix(letters(word), "napprove"):
		p.fault(n, `the threshold is %s; to ask for a number of approvals, write it as in "n_approve:2", with 1 or more`, n.describe())
	default:
		p.fault(n, "unknown threshold %s; %s", quote(n.text), advise(n.text, thresholds...))
	}
	return policy.Threshold(shorten(n.text, limits.MaxIDChars))
}
