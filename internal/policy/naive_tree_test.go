package policy_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"quorate/internal/policy"
)

// This naive evaluator follows the rules of a gate as the manual states them, with sets of names, and calls nothing in the package.

// situation is one moment of one round, told plainly.
type situation struct {
	round
	age    time.Duration
	labels []string
	// paths is empty if they are not known.
	paths  []string
	groups map[string][]policy.Participant
}

type people map[policy.Participant]bool

// standing is a requirement's state, with its counts and approvers if it counts verdicts.
type standing struct {
	Name, State string
	Required    int
	ApprovedBy  people
}

// under knows patterns of one form: "dir/**".
func under(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return strings.HasPrefix(path, strings.TrimSuffix(pattern, "**")) })
}

// applies: "when" holds if any path or label matches. With no paths known, "when: paths" holds and "unless" does not.
func (s situation) applies(r policy.Requirement) bool {
	when := r.When.Paths == nil && r.When.Labels == nil || r.When.Paths != nil && len(s.paths) == 0
	for _, label := range r.When.Labels {
		when = when || slices.Contains(s.labels, strings.ToLower(label))
	}
	unless := len(s.paths) > 0
	for _, path := range s.paths {
		when = when || under(r.When.Paths, path)
		unless = unless && under(r.UnlessOnlyPaths, path)
	}
	return when && !unless
}

// named returns those whom a panel names, or seats by a role.
func (s situation) named(panel policy.Panel) people {
	all := people{}
	for _, id := range panel.Agents {
		all[policy.Participant{ID: id}] = true
	}
	for _, id := range panel.People {
		all[policy.Participant{ID: id, Person: true}] = true
	}
	for _, row := range s.rows {
		if slices.Contains(panel.Roles, row.Role) {
			all[row.Holder] = true
		}
	}
	return all
}

func (s situation) withoutAuthors(all people) people {
	maps.DeleteFunc(all, func(p policy.Participant, _ bool) bool { return slices.Contains(s.authors, p) })
	return all
}

// panelsAt: an escalation widens who may meet a requirement.
func panelsAt(r policy.Requirement, age time.Duration) []policy.Panel {
	if r.Escalation != nil && age >= r.Escalation.After {
		return []policy.Panel{r.Panel, r.Escalation.Panel}
	}
	return []policy.Panel{r.Panel}
}

// approvers: membership is read when someone votes, and time never approves.
func (s situation) approvers(r policy.Requirement) people {
	approvers := people{}
	for decider, v := range lastWords(s.verdicts) {
		for _, panel := range panelsAt(r, v.RoundAge) {
			inGroup := slices.ContainsFunc(panel.Groups, func(group string) bool { return slices.Contains(v.Groups, group) })
			if v.Stance == policy.Approve && (inGroup || s.named(panel)[decider]) {
				approvers[decider] = true
			}
		}
	}
	return s.withoutAuthors(approvers)
}

// able returns those who could approve now, by name and through a group.
func (s situation) able(r policy.Requirement) (byName, all people) {
	byName, all = people{}, people{}
	for _, panel := range panelsAt(r, s.age) {
		maps.Copy(byName, s.named(panel))
		for _, group := range panel.Groups {
			for _, member := range s.groups[group] {
				all[member] = true
			}
		}
	}
	maps.Copy(all, byName)
	for _, p := range s.lockedOut {
		delete(byName, p)
		delete(all, p)
	}
	return s.withoutAuthors(byName), s.withoutAuthors(all)
}

// needed: "all" and "majority" are taken over those who are not authors, and need at least one.
func (s situation) needed(r policy.Requirement) int {
	size := len(s.withoutAuthors(s.named(r.Panel)))
	needed, _ := strconv.Atoi(strings.TrimPrefix(string(r.Threshold), "n_approve:"))
	for r.Threshold == "all_approve" && needed < size || r.Threshold == "majority_approve" && 2*needed <= size {
		needed++
	}
	return max(needed, 1)
}

// judge returns a requirement's standing, and then those of its parts, unless its own condition skips it.
func (s situation) judge(r policy.Requirement) []standing {
	if !s.applies(r) {
		return []standing{{Name: r.Name, State: "skipped"}}
	}
	if r.AllOf == nil && r.AnyOf == nil {
		leaf := standing{Name: r.Name, State: "pending", Required: s.needed(r), ApprovedBy: s.approvers(r)}
		if _, able := s.able(r); len(leaf.ApprovedBy) >= leaf.Required {
			leaf.State = "met"
		} else if len(able) < leaf.Required {
			leaf.State = "unmeetable"
		}
		return []standing{leaf}
	}

	all, states := []standing{{Name: r.Name, State: "skipped"}}, map[string]bool{}
	for _, part := range slices.Concat(r.AllOf, r.AnyOf) {
		judged := s.judge(part)
		all, states[judged[0].State] = append(all, judged...), true
	}
	// Of the parts that apply, the worst decides for all_of, and the best for any_of.
	decisive := []string{"unmeetable", "pending", "met"}
	if r.AnyOf != nil {
		slices.Reverse(decisive)
	}
	if at := slices.IndexFunc(decisive, func(state string) bool { return states[state] }); at >= 0 {
		all[0].State = decisive[at]
	}
	return all
}

// rejected: any rejection by someone eligible, or by any person, sends the task back.
func (s situation) rejected(r policy.Requirement) bool {
	for decider, v := range lastWords(s.verdicts) {
		eligible := s.named(r.Panel)[decider] || r.Escalation != nil && s.named(r.Escalation.Panel)[decider]
		if v.Stance == policy.Reject && (decider.Person || eligible) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(r.AllOf, r.AnyOf), s.rejected)
}
