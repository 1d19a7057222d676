package main

import (
	"fmt"
	"strings"

	"quorate/internal/api"
)

const (
	manyRequirements = 20
	manyPaths        = 3000
)

// compareGates shows what requirements, groups and changed paths add to a verdict that leaves its task where it is.
func compareGates(l *lab) {
	s := l.small()
	threshold, pair := s.subject(unanimous, shape{manyRequirements, manyRequirements - 1}), s.atGroupGate(2)
	printHeader("Verdict, 1 client", "Median", "Beside", "Median", "Ratio")
	for _, c := range []struct {
		name, besideName string
		subject, beside  subject
	}{
		{"20 requirements of one agent each", "One threshold, 20 seats", s.atWideGate(0), threshold},
		{"The same, each with conditions on 3,000 paths", "One threshold, 20 seats", s.atWideGate(manyPaths), threshold},
		{"20 requirements of one agent each", "One threshold, 3 seats", s.atWideGate(0), s.subject(unanimous, shape{3, 2})},
		{"A group of 2", "One threshold, 3 seats", pair, s.subject(unanimous, shape{3, 2})},
		{"A group of 1,000", "A group of 2", s.atGroupGate(1000), pair},
	} {
		s.settle()
		t := measure(1, 2000, verdict(c.subject).always, verdict(c.beside).always)
		printRow(c.name, ms(t[0].median()), c.besideName, ms(t[1].median()), ratio(t[0].median(), t[1].median()))
	}
}

// atGate makes a task at a gate with these requirements, each a YAML mapping.
func (s *site) atGate(workflowID string, handoff api.Handoff, requirements ...string) (taskID string) {
	file := fmt.Sprintf("{id: %s, steps: [{id: work}, {id: review, gate: {require: [%s]}}, {id: done}]}", workflowID, strings.Join(requirements, ", "))
	must(s.admin.PushWorkflows(s.ctx, []byte(file), false, false))
	in := newTask(workflowID, 0)
	in.StepID, in.Handoff = "review", handoff
	return must(s.admin.CreateTask(s.ctx, in)).ID
}

// atWideGate has met every requirement but the last. With paths, each requirement has conditions on them, and applies.
func (s *site) atWideGate(paths int) subject {
	var handoff api.Handoff
	for n := range paths {
		handoff.Paths = append(handoff.Paths, fmt.Sprintf("services/area-%d/part-%d/file-%d.go", n*manyRequirements/paths, n/10, n))
	}
	requirements := make([]string, manyRequirements)
	for n := range requirements {
		conditions := ""
		if paths > 0 {
			conditions = fmt.Sprintf(`, when: {paths: ["services/area-%d/**"]}, unless: {only_paths: ["**/*.md"]}`, n)
		}
		// One of them always applies, as a gate must have.
		if n == 0 {
			conditions = ""
		}
		requirements[n] = fmt.Sprintf("{name: Area %d, agents: [%s]%s}", n, reviewer(n), conditions)
	}
	return s.withHistory(s.atGate(fmt.Sprint("wide-", paths), handoff, requirements...), shape{manyRequirements, manyRequirements - 1})
}

// atGroupGate needs two approvals from a group, and has one member to give them.
func (s *site) atGroupGate(size int) subject {
	group, members := fmt.Sprint("group-", size), make([]string, size)
	repeat(size, func(n int) {
		members[n] = fmt.Sprint("member-", n)
		must(s.admin.PutPerson(s.ctx, members[n], api.PersonEdit{}))
	})
	must(s.admin.PutGroup(s.ctx, group, members))
	id := s.atGate(group, api.Handoff{}, fmt.Sprintf("{name: Two of them, groups: [%s], count: 2}", group))
	member := s.admin.As(must(s.admin.CreateKey(s.ctx, api.NewKey{Role: api.UserRole, Subject: members[0]})).Secret)
	if !must(member.Approve(s.ctx, id, api.Approval{})).Counted {
		panic("a member's approval was not counted")
	}
	return subject{id, member}
}
