package file

import (
	"slices"
	"strings"

	"quorate/internal/policy"
)

// homes says where a key belongs. One of these, out of its place, is never passed over.
var homes = []struct {
	keys   []string
	advice string
}{
	{[]string{"workflows"}, "it belongs at the top of the file"},
	{[]string{"steps"}, "it belongs in a workflow"},
	{[]string{"gate", "participants", "events", "is_start_step", requiresSignal}, "it belongs in a step"},
	{[]string{"require", "pass", "reject", "remind_after", "pass_if_none_apply"}, "it belongs under a step's gate"},
	{[]string{"agents", "people", "groups", "unless", "escalate", anyOf, allOf}, "it belongs in a requirement, under a gate's require"},
	{[]string{"seats", "reviewers", "approvers"}, "a step lists its seats under participants"},
	{[]string{"moves", "transitions", "actions", "triggers"}, "a step lists its actions under events"},
	{[]string{"start_step", "start_step_id"}, "mark the step with is_start_step: true"},
	{[]string{onEnter, onTurnComplete}, "it belongs under a step's events"},
	{[]string{"config"}, "it belongs in an action, beside type"},
	{[]string{"step_id", "step_position"}, "it belongs in the config of a " + moveToStep},
	{[]string{"user_id", "decision_required"}, "it belongs in an entry of participants"},
	{[]string{"role"}, "it belongs in a participant, a guard, or the config of an action that takes one"},
}

func whereKeyBelongs(key string) string {
	for _, h := range homes {
		// Short keys must match exactly: they have too many innocent neighbours.
		if near := nearest(key, h.keys...); near != "" && (len(near) > 8 || letters(near) == letters(key)) {
			return h.advice
		}
	}
	return ""
}

// keys checks that n is a mapping, and judges each key that will not be read.
func (p place) keys(n *node, v vocabulary) bool {
	if !p.mapping(n) {
		return false
	}
	for _, entry := range n.children {
		switch known := v.find(entry.key); {
		case known == nil:
			p.unknownKey(entry, v)
		case !known.ignored, p.refuseGuard(entry, quote(entry.key)):
		case known.loses != nil && known.loses(entry):
			p.lose(entry, quote(entry.key), known.help)
		}
	}
	return true
}

// mapping checks that n is a mapping with no key given twice.
func (p place) mapping(n *node) bool {
	if n.kind != mapping {
		p.fault(n, "expected keys and values, but this is %s", n.describe())
		return false
	}
	lines := make(map[string]int, len(n.children))
	for _, entry := range n.children {
		if line, seen := lines[entry.key]; seen {
			p.fault(entry, "%s is given twice, first on line %d; keep one", quote(entry.key), line)
		}
		lines[entry.key] = entry.line
	}
	return true
}

// unknownKey refuses a key that is unsafe to pass over, and warns of any other that says something.
func (p place) unknownKey(entry *node, v vocabulary) {
	meant, key := nearest(entry.key, v.read()...), quote(entry.key)
	switch {
	case v.definitions && entry.holds(isDefinition) && (meant == "" || meant == "prompt") && entry.key != "participants":
	case meant != "" && entry.key != "if":
		p.fault(entry, "unknown key %s; did you mean %s?", key, quote(meant))
	case p.atGate && p.strayGuard == nil && whereGateKeyBelongs(entry.key) != "":
		p.fault(entry, "%s is out of place; %s", key, whereGateKeyBelongs(entry.key))
	case namesGuard(entry.key):
		p.guardFault(entry, "%s is out of place; write a move's config as {step_id: …, wait_for_quorum: {role: …, threshold: …}}, and check the indentation", key)
	case whereKeyBelongs(entry.key) != "":
		p.fault(entry, "%s is out of place; %s", key, whereKeyBelongs(entry.key))
	case v.strict:
		p.fault(entry, "unknown key %s; use one of %s", key, strings.Join(v.read(), ", "))
	case p.refuseGuard(entry, "the unknown key "+key):
	case entry.holds(looksLikeSeat):
		p.fault(entry, "the unknown key %s holds a seat; a step lists its seats under participants", key)
	case p.refuseSafeguard(entry, "the unknown key "+key):
	case entry.set():
		p.lose(entry, "the unknown key "+key, "remove it, or make it a comment")
	}
}

// refuseGuard refuses a guard anywhere in a value that will not be acted on, and reports whether it did.
func (p place) refuseGuard(n *node, holder string) bool {
	found := n.holds(looksLikeGuard)
	if found {
		p.guardFault(n, "%s holds a guard, which would hold nothing back there; put a gate in the step itself, and a guard in the config of a move under %s", holder, onTurnComplete)
	}
	return found
}

// guardFault reports a guard that is not where a guard is read. Outside a move, the whole step answers for it.
func (p place) guardFault(n *node, format string, args ...any) {
	if p.broken == nil {
		p = p.forceable(p.strayGuard)
	}
	p.fault(n, format, args...)
}

func isDefinition(n *node) bool { return n.aliased }

func looksLikeSeat(n *node) bool {
	return n.get("role") != nil && (n.get("agent_profile_id") != nil || n.get("user_id") != nil)
}

func looksLikeGuard(n *node) bool {
	return n.key == "if" || namesQuorum(n.key) || n.key == "type" && namesQuorum(n.text) ||
		n.get("role") != nil && n.get("threshold") != nil || n.key == "require" && n.kind == sequence
}

func namesQuorum(word string) bool {
	return strings.Contains(letters(word), "quorum") || nearest(word, policy.WaitForQuorum) != ""
}

func namesGuard(key string) bool {
	return namesQuorum(key) || nearest(key, "threshold", "requires_approval") != "" ||
		slices.Contains([]string{"if", "when", "guard", "guards", "condition"}, letters(key))
}
