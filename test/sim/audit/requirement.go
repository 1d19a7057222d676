package audit

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"quorate/internal/policy"
)

// votes holds the verdict of each decider that counts.
type votes map[policy.Participant]*verdict

// tally is where a requirement stands.
type tally struct {
	applies, met bool
	support      votes
	// asked has those on a panel that applies, authors too.
	asked []policy.Member
}

func (l *life) tally(r policy.Requirement, counted votes) tally {
	if !l.applies(r) {
		return tally{}
	}
	parts := slices.Concat(r.AllOf, r.AnyOf)
	if len(parts) == 0 {
		return l.count(r, counted)
	}
	whole := tally{support: votes{}}
	var met, unmet int
	for _, part := range parts {
		t := l.tally(part, counted)
		maps.Copy(whole.support, t.support)
		whole.asked = append(whole.asked, t.asked...)
		if t.met {
			met++
		} else if t.applies {
			unmet++
		}
	}
	whole.applies = met+unmet > 0
	whole.met = met > 0 && (unmet == 0 || len(r.AnyOf) > 0) || !whole.applies && r.MetIfSkipped
	return whole
}

// applies takes any path to have changed, unless an admin has said which did.
func (l *life) applies(r policy.Requirement) bool {
	known := len(l.trustedPaths) > 0
	when, onlyExempt := len(r.When.Paths)+len(r.When.Labels) == 0 || len(r.When.Paths) > 0 && !known, known
	for _, label := range r.When.Labels {
		when = when || l.labels[label]
	}
	for _, path := range l.trustedPaths {
		when, onlyExempt = when || matches(r.When.Paths, path), onlyExempt && matches(r.UnlessOnlyPaths, path)
	}
	return when && !onlyExempt
}

// matches knows the two kinds of pattern that the simulator writes: one file, and all that is under a folder.
func matches(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		folder, isFolder := strings.CutSuffix(pattern, "**")
		return pattern == path || isFolder && strings.HasPrefix(path, folder)
	})
}

// count judges a requirement that has no parts.
func (l *life) count(r policy.Requirement, counted votes) tally {
	panel := l.members(r.Panel, nil)
	t := tally{applies: true, support: votes{}, asked: panel}
	if escalated(r, l.age()) {
		t.asked = l.members(r.Escalation.Panel, panel)
	}
	for decider, v := range counted {
		if l.supports(r, v, panel, t.asked) {
			t.support[decider] = v
		}
	}

	size := len(panel)
	if !r.CountsAuthors {
		size = len(slices.DeleteFunc(slices.Clone(panel), func(m policy.Member) bool { return !l.mayApprove(m) && !l.onlyAssigned[m.Participant] }))
	}
	var needed int
	switch r.Threshold {
	case "any_reject":
		needed = 1
	case "all_approve", "all_decide":
		needed = max(size, 1)
	case "majority_approve":
		needed = size/2 + 1
	default:
		needed = must(strconv.Atoi(strings.TrimPrefix(string(r.Threshold), "n_approve:")))
	}
	t.met = len(t.support) >= needed
	return t
}

// supports goes by who could approve when the verdict came, so that time alone never meets a requirement.
func (l *life) supports(r policy.Requirement, v *verdict, panel, widened []policy.Member) bool {
	member, asked := memberIn(widened, v.decider)
	if r.Threshold == "any_reject" {
		return v.rejects() && (v.decider.Person || asked || slices.Contains(r.Panel.Roles, v.role))
	}
	_, eligible := memberIn(panel, v.decider)
	groups := r.Panel.Groups
	if escalated(r, v.age) {
		eligible, groups = asked, slices.Concat(groups, r.Escalation.Panel.Groups)
	}
	eligible = eligible || slices.ContainsFunc(groups, func(group string) bool { return slices.Contains(v.groups, group) })
	return eligible && (v.approves() || r.Threshold == "all_decide") && l.mayApprove(member)
}

func escalated(r policy.Requirement, roundAge time.Duration) bool {
	return r.Escalation != nil && roundAge >= r.Escalation.After
}

// members adds those of a panel to some others, each once.
func (l *life) members(panel policy.Panel, others []policy.Member) []policy.Member {
	var seated []policy.Member
	for _, s := range l.seats() {
		if s.votes && s.source != named && slices.Contains(panel.Roles, s.Role) {
			seated = append(seated, s.Member)
		}
	}
	members := slices.Clone(others)
	for _, member := range slices.Concat(seated, l.holders(panel)) {
		if _, present := memberIn(members, member.Participant); !present {
			members = append(members, member)
		}
	}
	return members
}

// memberIn gives no role to one who is not among the members.
func memberIn(members []policy.Member, p policy.Participant) (member policy.Member, present bool) {
	for _, member := range members {
		if member.Participant == p {
			return member, true
		}
	}
	return policy.Member{Participant: p}, false
}
