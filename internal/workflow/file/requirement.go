package file

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
)

const (
	anyOf, allOf            = "any_of", "all_of"
	codeowners              = "codeowners"
	countAll, countMajority = "all", "majority"

	// maxEntries is for one list of ids, labels or patterns.
	maxEntries = min(limits.MaxPatterns, limits.MaxParticipants)
)

// requirementReader reads the requirements of one gate.
type requirementReader struct {
	// names gives the line of each name so far, folded.
	names map[string]int
}

func (r *requirementReader) list(p place, n *node, depth int) (list []policy.Requirement) {
	if depth > limits.MaxNesting {
		p.fault(n, "requirements are nested past the limit of %d deep; flatten them", limits.MaxNesting)
		return nil
	}
	for i, item := range p.filledList(n, limits.MaxRequirements) {
		at := p.in(label("requirement", item, i))
		if item.kind != mapping {
			at.fault(item, "a requirement is a mapping such as {people: [ana]}, but this is %s", item.describe())
			continue
		}
		list = append(list, r.requirement(at, item, depth))
	}
	return list
}

func (r *requirementReader) requirement(p place, n *node, depth int) (requirement policy.Requirement) {
	faults := p.faults.count
	p.gateKeys(n, requirementKeys)
	requirement.When, requirement.UnlessOnlyPaths = p.when(n.get("when")), p.unless(n.get("unless"))

	switch parts := cmp.Or(n.get(anyOf), n.get(allOf)); {
	case parts == nil && n.get(codeowners) != nil:
		p.standsAlone(n, codeowners, "start a new requirement with a dash")
		if requirement.Codeowners = true; !n.get(codeowners).blank() && !p.flag(n, codeowners, true) {
			p.fault(n.get(codeowners), "codeowners is false, which would need nobody; write true, or remove the requirement")
		}
	case parts == nil:
		requirement.Panel = p.panel(n)
		// A panel that has a fault would make a sound count look wrong.
		if p.faults.count == faults {
			requirement.Threshold = p.count(n, requirement.Panel)
		}
		requirement.Escalation = p.escalation(n.get("escalate"))
	case parts.key == anyOf:
		requirement.AnyOf = r.parts(p, n, parts, depth)
	default:
		requirement.AllOf = r.parts(p, n, parts, depth)
	}
	requirement.Name = r.name(p, n, &requirement)
	return requirement
}

func (r *requirementReader) parts(p place, n, parts *node, depth int) []policy.Requirement {
	p.standsAlone(n, parts.key, "put it in a requirement under "+parts.key+", or start a new one with a dash")
	return r.list(p, parts, depth+1)
}

// standsAlone refuses a panel or a count beside a key that says by itself who must approve.
func (p place) standsAlone(n *node, key, advice string) {
	for _, entry := range n.children {
		if requirementKeys.find(entry.key) != nil && !slices.Contains([]string{"name", "when", "unless", key}, entry.key) {
			p.fault(entry, "%s cannot stand beside %s; %s", entry.key, key, advice)
		}
	}
}

func (r *requirementReader) name(p place, n *node, requirement *policy.Requirement) string {
	name := p.name(n, "name")
	if utf8.RuneCountInString(name) > limits.MaxIDChars || strings.ContainsFunc(name, unicode.IsControl) {
		p.fault(n.get("name"), "name must be one line of at most %d characters; shorten it", limits.MaxIDChars)
	}
	name = shorten(cmp.Or(name, defaultName(requirement)), limits.MaxIDChars)
	if line, taken := r.names[limits.Fold(name)]; taken && name != "" {
		p.fault(n, "the requirement on line %d is called %s too; give each its own name", line, quote(name))
	}
	r.names[limits.Fold(name)] = n.line
	return name
}

func defaultName(r *policy.Requirement) string {
	if r.Codeowners {
		return "code owners"
	}
	names := slices.Concat(r.Panel.Agents, r.Panel.People, r.Panel.Groups)
	for _, role := range r.Panel.Roles {
		names = append(names, string(role)+"s")
	}
	for _, part := range r.Parts() {
		names = append(names, part.Name)
	}
	if len(r.AnyOf) > 0 {
		return strings.Join(names, " or ")
	}
	return strings.Join(names, ", ")
}

// panel reads who may approve, in a requirement or under escalate.
func (p place) panel(n *node) policy.Panel {
	panel := policy.Panel{Agents: p.ids(n.get("agents")), People: p.ids(n.get("people")), Groups: p.ids(n.get("groups"))}
	if role := n.get("role"); !role.blank() {
		panel.Roles = []policy.Role{p.role(role, p.word(n, "role"), decidingRoles)}
	}
	if cmp.Or(n.get("agents"), n.get("people"), n.get("groups"), n.get("role")) == nil {
		p.fault(n, "nobody is named; add agents, people or groups, or remove the dash if this is part of the requirement above")
	}
	return panel
}

func (p place) ids(list *node) []string {
	return p.distinct(list, func(item *node, id string) {
		p.check(item, limits.CheckID("an entry of "+list.key, id))
		if strings.Contains(id, ",") {
			p.fault(item, "%s holds a comma; give each its own entry, as in [ana, bo]", quote(id))
		}
	})
}

func (p place) count(n *node, panel policy.Panel) policy.Threshold {
	at, word := cmp.Or(n.get("count"), n), p.word(n, "count")
	number, err := strconv.Atoi(strings.TrimSuffix(word, ".0"))
	named := len(panel.Agents) + len(panel.People)
	switch {
	case err != nil && len(panel.Groups) > 0:
		p.fault(at, "a group needs a number, since its size can change; write count: 1, or as many as must approve")
	case word == "", word == countAll:
		return policy.AllApprove
	case word == countMajority:
		return policy.MajorityApprove
	case err != nil:
		p.fault(at, "count is %s; write a number, majority or all", quote(word))
	case number < 1:
		p.fault(at, "count is %d, which would need nobody; write 1 or more, or remove the requirement", number)
	case number > named && len(panel.Groups)+len(panel.Roles) == 0:
		p.fault(at, "count is %d, but those named number %d; name more, or lower count", number, named)
	case number > limits.MaxDeciders:
		p.fault(at, "count is %d, past the limit of %d verdicts a round; lower it", number, limits.MaxDeciders)
	default:
		return policy.AtLeast(number)
	}
	return ""
}

func (p place) escalation(n *node) *policy.Escalation {
	if p = p.in("escalate"); n.blank() || !p.gateKeys(n, escalateKeys) {
		return nil
	}
	if n.get("after") == nil {
		p.fault(n, "after is missing; write it as in {after: 1d, groups: [leads]}")
	}
	return &policy.Escalation{After: p.duration(n, "after"), Panel: p.panel(n)}
}

// filledList reads a list in a gate block, where an empty one has been refused already.
func (p place) filledList(n *node, limit int) []*node {
	switch {
	case n.blank():
	case n.kind == scalar:
		p.fault(n, "%s must be a list; write it in brackets, as in [%s]", n.key, quote(n.text))
	case len(n.children) > limit:
		p.fault(n, "%s has %d entries, past the limit of %d; shorten it", n.key, len(n.children), limit)
	default:
		return p.entries(n)
	}
	return nil
}

// distinct reads a list of single values, none of them empty or repeated.
func (p place) distinct(list *node, check func(item *node, value string)) (values []string) {
	for _, item := range p.filledList(list, maxEntries) {
		switch value := item.name(); {
		case value == "":
			p.fault(item, "an entry of %s is %s; write one value for each entry, in quotes if it has a symbol", list.key, item.describe())
		case item.spansLines():
			p.fault(item, "the entry %s of %s runs over several lines; start each entry with a dash, or put a comma between them", quote(value), list.key)
		case slices.ContainsFunc(values, func(earlier string) bool {
			return strings.EqualFold(earlier, value) && (earlier == value || !isPatternList(list))
		}):
			p.fault(item, "%s lists %s twice; remove one, or correct it", list.key, quote(value))
		default:
			check(item, value)
			values = append(values, value)
		}
	}
	return values
}

// isPatternList reports whether letter case tells a list's entries apart.
func isPatternList(list *node) bool { return strings.HasSuffix(list.key, "paths") }
