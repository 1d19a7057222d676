package file

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

type kind uint8

const (
	null kind = iota
	scalar
	sequence
	mapping
)

// node is a value of a file, with aliases and merges already resolved.
// A scalar is kept as it was written, so 007 and "007" are the same id.
type node struct {
	kind kind
	line int
	// key is set in the children of a mapping. They keep their order, and any duplicates.
	key      string
	text     string
	children []*node
	// aliased marks the definition of an anchor that is used.
	aliased bool
	// firstLine is the line of the file on which an unquoted scalar starts.
	firstLine []byte
}

// spansLines reports whether YAML has joined several unquoted lines into this value, as it does where a list lacks a dash.
func (n *node) spansLines() bool {
	return n.firstLine != nil && strings.Contains(n.text, " ") && !bytes.Contains(n.firstLine, []byte(n.text))
}

// get returns a mapping's first entry with this key, or nil.
func (n *node) get(key string) *node {
	if n == nil || n.kind != mapping {
		return nil
	}
	if at := slices.IndexFunc(n.children, func(c *node) bool { return c.key == key }); at >= 0 {
		return n.children[at]
	}
	return nil
}

func (n *node) absent() bool { return n == nil || n.kind == null }

func (n *node) present() bool { return !n.absent() }

// blank reports whether a value is absent, or is empty text, an empty list or an empty mapping.
func (n *node) blank() bool { return n == nil || n.name() == "" && len(n.children) == 0 }

// name returns a scalar without the differences that a reader cannot see.
func (n *node) name() string { return norm.NFC.String(strings.TrimSpace(n.text)) }

// word returns a scalar as one of the format's own words, which may be in any letter case.
func (n *node) word() string { return strings.ToLower(strings.TrimSpace(n.text)) }

func (n *node) on() bool {
	return n != nil && slices.Contains([]string{"true", "yes", "on", "1"}, n.word())
}

func (n *node) off() bool {
	return n != nil && slices.Contains([]string{"false", "no", "off", "0"}, n.word())
}

// set reports whether a value says anything: it is not absent, false, zero or empty.
func (n *node) set() bool {
	return n != nil && (n.word() != "" && !n.off() || slices.ContainsFunc(n.children, (*node).set))
}

// holds reports whether the node, or anything below it, matches.
func (n *node) holds(match func(*node) bool) bool {
	return n != nil && (match(n) || slices.ContainsFunc(n.children, func(c *node) bool { return c.holds(match) }))
}

// describe names the value in a message.
func (n *node) describe() string {
	return [...]string{null: "empty", scalar: quote(n.text), sequence: "a list", mapping: "a mapping"}[n.kind]
}
