package file

import (
	"regexp"
	"strings"
)

// These are the words with which people name a restriction, and a permission that can be withheld.
var (
	restricting = regexp.MustCompile(`_(requir|approv|human|manual|review|signoff|sign_|gat(e|ing)|guard|block|protect|must|mandat|veto|only_|no_|` +
		`forbid|den(y|ied)|disallow|restrict|lock|freeze|frozen|confirm|verif|checks?_|a?wait|hold|min_|minimum|consent|permission|authori[sz]|` +
		`enforc|polic(y|ies)|need|unless|reject|prevent|person_|people|votes?_|two_|four_eyes|switch_workflow)`)
	permitting = regexp.MustCompile(`_(allow|permit|can_|may_|auto|skip|bypass|self)`)

	wordBreak = regexp.MustCompile(`([a-z])([A-Z])|[^\pL\pN]+`)
)

// words gives "_require_human_" for require_human, requireHuman and "Require human".
func words(name string) string {
	return "_" + strings.ToLower(wordBreak.ReplaceAllString(name, "${1}_${2}")) + "_"
}

// soundsLikeSafeguard reports whether whoever wrote a setting may be counting on it to hold a task back.
func soundsLikeSafeguard(n *node) bool {
	switch {
	case n.key == "":
		return false
	case n.off():
		return permitting.MatchString(words(n.key))
	case n.key == "type":
		return restricting.MatchString(words(n.text))
	}
	return restricting.MatchString(words(n.key)) || strings.HasPrefix(words(n.key), "_allowed_")
}

// refuseSafeguard refuses what Quorate does not know, if ignoring it could pass a gate, and reports whether it did.
// At a gate that is anything at all. Force does not excuse it, since nothing can tell which move it was meant to hold.
func (p place) refuseSafeguard(n *node, what string) bool {
	p.broken = nil
	switch {
	case p.atGate:
		p.fault(n, "%s is at a gate, where it would hold nothing back; remove it, or make it a comment", what)
	case n.holds(soundsLikeSafeguard):
		p.fault(n, "%s reads like a safeguard, but would hold nothing back; say it with a gate, remove it, or make it a comment", what)
	default:
		return false
	}
	return true
}
