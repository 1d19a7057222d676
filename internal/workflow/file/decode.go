package file

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxDepth is nearly twice what the deepest part of a workflow needs.
const maxDepth = 32

// decode turns bytes into a tree, which is sound only if nothing was refused.
func (p place) decode(data []byte) *node {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		p.fault(nil, "the file is not UTF-8 text; save it as UTF-8")
		return nil
	}
	// The YAML parser refuses some valid JSON, such as \/ and surrogate pairs.
	if json.Valid(text) {
		tree := jsonTree{place: p, decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1}
		tree.decoder.UseNumber()
		return tree.value(0)
	}
	return p.decodeYAML(text)
}

func (p place) tooDeep(n *node, depth int) bool {
	if depth > maxDepth {
		p.fault(n, "values are nested more than %d deep, or an alias holds itself; flatten them", maxDepth)
	}
	return depth > maxDepth
}

// jsonTree builds nodes from JSON that is known to be valid.
type jsonTree struct {
	place
	decoder *json.Decoder
	text    []byte
	// line is the line of offset, where the last token ended.
	offset int64
	line   int
}

func (t *jsonTree) value(depth int) *node {
	token := t.next()
	n := &node{line: t.line}
	switch token {
	case nil:
		return n
	case json.Delim('['):
		n.kind = sequence
	case json.Delim('{'):
		n.kind = mapping
	default:
		n.kind, n.text = scalar, fmt.Sprint(token)
		return n
	}
	t.tooDeep(n, depth)
	for !t.refused() && t.decoder.More() {
		var key string
		if n.kind == mapping {
			key = fmt.Sprint(t.next())
		}
		child := t.value(depth + 1)
		child.key = key
		n.children = append(n.children, child)
	}
	t.next()
	return n
}

func (t *jsonTree) next() json.Token {
	token, err := t.decoder.Token()
	if err != nil {
		t.fault(&node{line: t.line}, "the file is not valid JSON: %v", err)
	}
	end := t.decoder.InputOffset()
	t.line += bytes.Count(t.text[t.offset:end], []byte("\n"))
	t.offset = end
	return token
}
