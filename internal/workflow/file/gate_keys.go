package file

import (
	"slices"
	"strings"

	"quorate/internal/base/limits"
)

var (
	gateKeys = vocabulary{strict: true, required: []string{"require"}, keys: []key{
		reads("require", requirements, "Every requirement that applies must be met."),
		reads("pass", identifier, "Where an approved task goes. The default is the next step."),
		reads("reject", identifier, "Where a rejected task goes. The default is the nearest earlier step that is no gate."),
		reads("remind_after", period, "Those who are still awaited after this long are reminded."),
		reads("allow_self_review", boolean, "An author's approval counts."),
		reads("pass_if_none_apply", boolean, "The task passes if every requirement is skipped."),
	}}

	panelKeys = []key{
		reads("agents", identifiers, "Agents who may approve."),
		reads("people", identifiers, "People who may approve."),
		reads("groups", identifiers, "Groups whose members may approve."),
	}
	requirementKeys = vocabulary{strict: true, keys: slices.Concat([]key{
		reads("name", text, "What people see. The default is made from those who may approve."),
	}, panelKeys, []key{
		reads("role", oneOf(decidingRoles...), "Those whom the task seats in this role may approve."),
		reads(codeowners, shape{"const": true}, "Each path that a pull request changes needs one of its owners, from the base branch's CODEOWNERS."),
		reads("count", shape{"anyOf": []shape{between(1, limits.MaxDeciders), oneOf(countAll, countMajority)}}, "How many must approve. The default is all; a group needs a number."),
		reads("when", mappingOf("when"), "The requirement applies only if one of these paths or labels matches."),
		reads("unless", mappingOf("unless"), "The requirement is skipped if nothing else changed."),
		reads("escalate", mappingOf("escalate"), "Who else may approve, after a while."),
		reads(anyOf, requirements, "One of these must be met."),
		reads(allOf, requirements, "All of these must be met."),
	})}

	whenKeys = vocabulary{strict: true, keys: []key{
		reads("paths", patterns, "Patterns such as auth/**, of which a changed path must match one."),
		reads("labels", listOf(text, 1, maxEntries), "Labels, of which the task must have had one."),
	}}
	unlessKeys = vocabulary{strict: true, required: []string{"only_paths"}, keys: []key{
		reads("only_paths", patterns, "Patterns such as docs/**, which must cover every changed path."),
	}}
	escalateKeys = vocabulary{strict: true, required: []string{"after"}, keys: append([]key{
		reads("after", period, "How long a round is open before these may approve too."),
	}, panelKeys...)}

	requirements = listOf(mappingOf("requirement"), 1, limits.MaxRequirements)
	identifiers  = listOf(identifier, 1, maxEntries)
	patterns     = listOf(text, 1, maxEntries)
)

// otherWords gives the keys that people may mean when they bring another tool's word.
var otherWords = map[string][]string{
	"users": {"people"}, "user": {"people"}, "person": {"people"}, "humans": {"people"}, "approvers": {"people"}, "reviewers": {"people"},
	"teams": {"groups"}, "team": {"groups"}, "bots": {"agents"}, "owners": {codeowners},
	"threshold": {"count"}, "min": {"count"}, "approvals": {"count"}, "quorum": {"count"}, "required": {"count", "require"},
	"requirements": {"require"}, "rules": {"require"},
	"if": {"when"}, "or": {anyOf}, "oneof": {anyOf}, "and": {allOf},
	"files": {"paths", "only_paths"}, "paths": {"only_paths"}, "onpass": {"pass"}, "next": {"pass"}, "onreject": {"reject"}, "fail": {"reject"},
}

// gateKeys checks a mapping within a gate block, where every key must be known and have a value.
func (p place) gateKeys(n *node, v vocabulary) bool {
	if !p.mapping(n) {
		return false
	}
	for _, entry := range n.children {
		if v.find(entry.key) == nil {
			p.fault(entry, "unknown key %s; %s", quote(entry.key), adviseGateKey(entry.key, v))
		} else if entry.blank() {
			p.fault(entry, "%s is empty; give it a value, and check the indentation, or remove it", entry.key)
		}
	}
	return true
}

func adviseGateKey(key string, v vocabulary) string {
	known := v.read()
	for _, meant := range append([]string{nearest(key, known...)}, otherWords[letters(key)]...) {
		if v.find(meant) != nil {
			return "did you mean " + quote(meant) + "?"
		}
	}
	if hint := whereGateKeyBelongs(key); hint != "" {
		return hint + ", and the keys here are " + strings.Join(known, ", ")
	}
	return "use one of " + strings.Join(known, ", ")
}

// whereGateKeyBelongs says where a key of a gate block, or of its step, belongs.
func whereGateKeyBelongs(key string) string {
	for _, h := range []struct {
		vocabulary
		where string
	}{
		{gateKeys, "directly under gate"}, {requirementKeys, "in a requirement"}, {whenKeys, "under when"},
		{unlessKeys, "under unless"}, {escalateKeys, "under escalate"}, {stepKeys, "in the step, beside gate"},
	} {
		if h.find(key) != nil {
			return "it belongs " + h.where
		}
	}
	return ""
}
