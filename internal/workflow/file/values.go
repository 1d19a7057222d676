package file

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"quorate/internal/base/limits"
	"quorate/internal/policy"
)

// Each reader here takes a mapping and a key. An absent or faulty value reads as zero.

func (p place) list(parent *node, key string) []*node { return p.entries(parent.get(key)) }

func (p place) entries(n *node) []*node {
	if n.absent() {
		return nil
	}
	if n.kind != sequence {
		p.fault(n, "%s must be a list, but is %s; start each entry with a dash", n.key, n.describe())
		return nil
	}
	return n.children
}

// text reads a scalar exactly as it was written.
func (p place) text(parent *node, key string) string {
	n := parent.get(key)
	if n.absent() {
		return ""
	}
	if n.kind != scalar {
		p.fault(n, "%s must be a single value, but is %s; check the indentation, or quote it", key, n.describe())
	}
	return n.text
}

// name reads a scalar without the differences that a reader cannot see.
func (p place) name(parent *node, key string) string {
	return norm.NFC.String(strings.TrimSpace(p.text(parent, key)))
}

// word reads one of the format's own words, in any letter case.
func (p place) word(parent *node, key string) string { return strings.ToLower(p.name(parent, key)) }

func (p place) id(parent *node, key string) string {
	id := p.name(parent, key)
	if id != "" {
		p.check(parent.get(key), limits.CheckID(key, id))
	}
	return shorten(id, limits.MaxIDChars)
}

// flag refuses a key with no value, since whoever wrote the key meant something by it.
func (p place) flag(parent *node, key string, otherwise bool) bool {
	n := parent.get(key)
	if n == nil {
		return otherwise
	}
	if n.on() || n.off() {
		return n.on()
	}
	p.fault(n, "%s must be true or false, but is %s", key, n.describe())
	return otherwise
}

func (p place) number(parent *node, key string, limit int) int {
	n := parent.get(key)
	if n.absent() {
		return 0
	}
	// Some JSON writers give every number a point.
	number, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(n.text), ".0"))
	if err != nil || number < 0 || number > limit {
		p.fault(n, "%s must be a whole number from 0 to %d, but is %s", key, limit, n.describe())
		return 0
	}
	return number
}

var leadingDays = regexp.MustCompile(`^(\d{1,4}(?:\.\d+)?)d`)

func (p place) duration(parent *node, key string) time.Duration {
	written := p.word(parent, key)
	if written == "" {
		return 0
	}
	if _, err := strconv.ParseFloat(written, 64); err == nil {
		p.fault(parent.get(key), "%s is %s, which has no unit; write it as in 30m, 4h or 2d", key, quote(written))
		return 0
	}
	if exact := p.name(parent, key); strings.Contains(exact, "M") {
		p.fault(parent.get(key), "%s is %s, which could mean months or minutes; write it as in 30m or 30d", key, quote(exact))
		return 0
	}
	duration, ok := ParseDuration(written)
	if !ok {
		p.fault(parent.get(key), "%s must be a length of time such as 30m, 4h or 2d, but is %s", key, quote(written))
		return 0
	}
	return duration
}

// ParseDuration reads a positive length of time as a workflow file writes it.
func ParseDuration(written string) (_ time.Duration, ok bool) {
	// Go has no unit for days, so they are restated in hours.
	duration, err := time.ParseDuration(leadingDays.ReplaceAllStringFunc(written, func(days string) string {
		count, _ := strconv.ParseFloat(strings.TrimSuffix(days, "d"), 64) // The pattern admits only numbers.
		return strconv.FormatFloat(24*count, 'f', -1, 64) + "h"
	}))
	return duration, err == nil && duration > 0
}

var (
	decidingRoles = []string{string(policy.Reviewer), string(policy.Approver)}
	seatedRoles   = append(slices.Clip(decidingRoles), string(policy.Watcher), string(policy.Collaborator))
)

// role checks a role that is required. A fault is reported at the given node.
func (p place) role(at *node, word string, allowed []string) policy.Role {
	switch {
	case slices.Contains(allowed, word):
		return policy.Role(word)
	case word == "":
		p.fault(at, "role is missing; %s", advise(word, allowed...))
	default:
		p.fault(at, "the role cannot be %s here; %s", quote(word), advise(word, allowed...))
	}
	return ""
}
