package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"quorate/internal/base/refusal"
)

// reader fills a File from YAML, and remembers the line of each field.
type reader struct {
	env Environment
	// lines and faulty are keyed by a pointer to a field, or by an entry. A field that was left out has the line of what holds it.
	lines    map[any]int
	faulty   map[any]bool
	problems []refusal.Problem
}

// entry names one key of a map, given by a pointer to the map.
type entry struct {
	of  any
	key string
}

// fault reports a fault in a field or an entry, unless it has one already. The message must quote no value.
func (r *reader) fault(at any, format string, args ...any) {
	if !r.faulty[at] {
		r.faulty[at] = true
		r.faultOn(r.lines[at], format, args...)
	}
}

func (r *reader) faultOn(line int, format string, args ...any) {
	r.problems = append(r.problems, refusal.Problem{Line: line, Message: fmt.Sprintf(format, args...)})
}

func (r *reader) read(data []byte, file *File) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for first := true; ; first = false {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return
		case err != nil:
			// The parser's own message can quote the file.
			r.faultOn(lineOf(err), `this is not valid YAML; check the indentation and brackets, and put quotes around a value such as "${NAME}"`)
			return
		case first:
			r.value(document.Content[0], reflect.ValueOf(file).Elem(), "the file")
		case !isNull(document.Content[0]):
			r.faultOn(document.Line, "a second YAML document starts here; remove the ---")
			return
		}
	}
}

func lineOf(err error) int {
	if located, ok := errors.AsType[*yaml.LoadError](err); ok {
		return located.Mark.Line
	}
	return 0
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// value fills a field. No type of the file holds itself, so an alias cannot lead it in a circle.
func (r *reader) value(n *yaml.Node, into reflect.Value, name string) {
	r.lines[into.Addr().Interface()] = n.Line
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	switch kind := into.Kind(); {
	case isNull(n):
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		r.value(n, into.Elem(), name)
	case (kind == reflect.Struct || kind == reflect.Map) && n.Kind != yaml.MappingNode:
		r.faultOn(n.Line, "%s must be keys with values, as in {key: value}", name)
	case kind == reflect.Struct:
		r.fields(n, into, name)
	case kind == reflect.Map:
		r.entries(n, into, name)
	case kind == reflect.Slice:
		if n.Kind != yaml.SequenceNode {
			r.faultOn(n.Line, "%s must be a list, as in [one, two]", name)
			return
		}
		into.Set(reflect.MakeSlice(into.Type(), len(n.Content), len(n.Content)))
		for i, item := range n.Content {
			if isNull(item) {
				r.faultOn(item.Line, "an item of %s is empty; remove it", name)
			}
			r.value(item, into.Index(i), "an item of "+name)
		}
	default:
		r.scalar(n, into, name)
	}
}

func (r *reader) scalar(n *yaml.Node, into reflect.Value, name string) {
	if n.Kind != yaml.ScalarNode {
		r.faultOn(n.Line, "%s must be a single value", name)
		return
	}
	text, ok := r.expand(n)
	if into.Kind() == reflect.String {
		into.SetString(text)
		return
	}
	number, err := strconv.ParseInt(text, 10, 64)
	if ok && err != nil {
		r.faultOn(n.Line, "%s must be a whole number", name)
	}
	into.SetInt(number)
}

// plainKey matches a key that is safe to quote. A slip such as {token:abc} makes a key of a secret.
var plainKey = regexp.MustCompile(`^[a-z_]{1,20}$`)

func (r *reader) fields(n *yaml.Node, into reflect.Value, name string) {
	keys := make([]string, into.NumField())
	for i := range keys {
		keys[i], _, _ = strings.Cut(into.Type().Field(i).Tag.Get("yaml"), ",")
		r.lines[into.Field(i).Addr().Interface()] = n.Line
	}
	r.pairs(n, func(key, value *yaml.Node) {
		switch i := slices.Index(keys, key.Value); {
		case i >= 0:
			r.value(value, into.Field(i), key.Value)
		case plainKey.MatchString(key.Value) && !isNull(value):
			r.faultOn(key.Line, "%s has no key %q; use %s", name, key.Value, strings.Join(keys, ", "))
		default:
			r.faultOn(key.Line, "%s has no such key; use %s, with a colon and a space after it", name, strings.Join(keys, ", "))
		}
	})
}

func (r *reader) entries(n *yaml.Node, into reflect.Value, name string) {
	into.Set(reflect.MakeMap(into.Type()))
	r.pairs(n, func(key, value *yaml.Node) {
		r.lines[entry{into.Addr().Interface(), key.Value}] = key.Line
		element := reflect.New(into.Type().Elem()).Elem()
		r.value(value, element, "an entry of "+name)
		into.SetMapIndex(reflect.ValueOf(key.Value).Convert(into.Type().Key()), element)
	})
}

func (r *reader) pairs(n *yaml.Node, visit func(key, value *yaml.Node)) {
	seen := map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		switch key := pair[0]; {
		case key.Kind != yaml.ScalarNode || strings.Contains(key.Value, "${"):
			r.faultOn(key.Line, "a key must be plain text; only a value can come from the environment")
		case seen[key.Value] != 0:
			r.faultOn(key.Line, "this key is on line %d already; remove one of them", seen[key.Value])
		default:
			seen[key.Value] = key.Line
			visit(key, pair[1])
		}
	}
}
