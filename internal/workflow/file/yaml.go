package file

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v4"

	"quorate/internal/base/limits"
	"quorate/internal/base/refusal"
)

// Expanding aliases spends a budget: each value costs its text and nodeCost more.
const (
	expansionBudget = 8 * limits.MaxWorkflowBytes
	nodeCost        = 16
)

func (p place) decodeYAML(text []byte) *node {
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			p.fault(nil, "the file is empty; a workflow needs an id and steps")
			return nil
		case errors.Is(err, io.EOF):
			tree := yamlTree{place: p, lines: bytes.Split(text, []byte("\n")), budget: expansionBudget, json: meantAsJSON(text), anchors: map[*yaml.Node]*node{}}
			return tree.value(root, 0)
		case err != nil:
			p.syntaxFault(text, err)
			return nil
		case document.Content[0].ShortTag() == "!!null" && document.Content[0].Kind == yaml.ScalarNode:
			// A stray --- holds nothing that could be lost.
		case root != nil:
			p.fault(&node{line: document.Line}, "a second YAML document starts here; remove the ---, or list the workflows under workflows")
			return nil
		default:
			root = document.Content[0]
		}
	}
}

// yamlTree builds nodes from a YAML document. It stops at the first fault.
type yamlTree struct {
	place
	lines  [][]byte
	budget int
	// json marks JSON with a slip, such as a trailing comma, that YAML forgives.
	json    bool
	anchors map[*yaml.Node]*node
}

func (t *yamlTree) value(source *yaml.Node, depth int) *node {
	n := &node{line: source.Line}
	if t.refused() || t.tooDeep(n, depth) || !t.spend(n, nodeCost+len(source.Value)) {
		return n
	}
	if source.Anchor != "" && t.anchors[source] == nil {
		t.anchors[source] = n
	}
	switch source.Kind {
	case yaml.AliasNode:
		if definition := t.anchors[source.Alias]; definition != nil {
			definition.aliased = true
		}
		n = t.value(source.Alias, depth+1)
		n.line = source.Line
	case yaml.SequenceNode:
		n.kind = sequence
		for _, item := range source.Content {
			n.children = append(n.children, t.value(item, depth+1))
		}
	case yaml.MappingNode:
		n.kind = mapping
		t.pairs(n, source.Content, depth+1)
	default:
		// YAML would read the comment as part of the next key, and so lose that key.
		if t.json && source.Style == 0 && jsonComment.MatchString(source.Value) {
			t.fault(n, "the file is not valid JSON, which has no comments; remove this one, or write the file as YAML")
		}
		if source.ShortTag() != "!!null" {
			n.kind, n.text = scalar, source.Value
		}
		if source.Style == 0 && source.Line <= len(t.lines) {
			n.firstLine = t.lines[source.Line-1]
		}
	}
	return n
}

func (t *yamlTree) spend(n *node, cost int) bool {
	if t.budget -= cost; t.budget < 0 {
		t.check(n, refusal.TooLarge.Errorf("with its aliases expanded the file is past the limit of %d MiB; use fewer or smaller aliases", expansionBudget>>20))
	}
	return t.budget >= 0
}

func (t *yamlTree) pairs(n *node, pairs []*yaml.Node, depth int) {
	var merged *node
	for i := 0; i < len(pairs) && !t.refused(); i += 2 {
		key, value := t.value(pairs[i], depth), t.value(pairs[i+1], depth)
		value.key, value.line = key.text, key.line
		switch {
		case t.refused():
		case key.kind != scalar:
			t.fault(key, "a key is %s; quote text that starts with { or [", key.describe())
		case pairs[i].ShortTag() != "!!merge":
			n.children = append(n.children, value)
		case merged != nil:
			t.fault(key, "<< is given twice; merge both in one list, as in <<: [*first, *second]")
		default:
			merged = value
		}
	}
	if merged == nil {
		return
	}
	if merged.kind != sequence {
		t.merge(n, merged)
		return
	}
	for _, source := range merged.children {
		t.merge(n, source)
	}
}

// merge adds the entries whose keys n lacks. YAML merges one level only, so a key
// that overrides another drops all that was below it, which may be a guard or a seat.
func (t *yamlTree) merge(n, source *node) {
	if source.kind != mapping {
		t.fault(source, "<< merges mappings, but this is %s", source.describe())
	}
	if t.refused() || !t.spend(n, len(n.children)) {
		return
	}
	own := make(map[string]*node, len(n.children))
	for _, child := range n.children {
		own[child.key] = child
	}
	for _, inherited := range source.children {
		switch override := own[inherited.key]; {
		case override == nil:
			n.children = append(n.children, inherited)
		case inherited.holds(restrainsMove) && !override.holds(restrainsMove):
			t.fault(override, "%s replaces the whole of the merged one, and so drops its guard; repeat the guard here, or do not merge", quote(override.key))
		case inherited.key == "require":
			t.fault(override, "require replaces the merged list, and so drops its requirements; list them all here, and do not merge")
		case inherited.key == "participants" && len(inherited.children) > 0:
			t.warn(override, "participants replaces the merged list, and does not add to it")
		}
	}
}

func restrainsMove(n *node) bool { return n.key == "requires_approval" || looksLikeGuard(n) }
