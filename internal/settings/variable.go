package settings

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// reference matches ${NAME}, the escape $${, and a ${ that is neither.
var reference = regexp.MustCompile(`\$\$\{|\$\{(?:[A-Za-z_]\w*\})?`)

var bareReference = regexp.MustCompile(`^\$[A-Za-z_]\w*$`)

// expand replaces the references in a value. The file is parsed first, so what a variable holds is never read as YAML.
func (r *reader) expand(n *yaml.Node) (text string, ok bool) {
	before := len(r.problems)
	// Taken as text, it would pass for a password. One that merely looks like a variable names none that is set.
	if bareReference.MatchString(n.Value) {
		if _, set := r.env(n.Value[1:]); set {
			r.faultOn(n.Line, "a variable needs braces, as in ${NAME}")
		}
	}
	text = reference.ReplaceAllStringFunc(n.Value, func(match string) string {
		name := strings.Trim(match, "${}")
		if match == "$${" {
			return "${"
		}
		if name == "" {
			r.faultOn(n.Line, "${ must start a variable, as in ${NAME}; write $${ for those two characters themselves")
			return ""
		}
		value, _ := r.env(name)
		if value == "" {
			r.faultOn(n.Line, "the environment variable %s is not set, or is empty; set it", name)
		}
		return value
	})
	return text, len(r.problems) == before
}

// Format writes a file with its variables filled in, so that it reads the same with no environment. It holds the secrets.
func (f File) Format() ([]byte, error) {
	var root yaml.Node
	if err := root.Encode(f); err != nil {
		return nil, err
	}
	escapeReferences(&root)
	return yaml.Marshal(&root)
}

func escapeReferences(n *yaml.Node) {
	n.Value = strings.ReplaceAll(n.Value, "${", "$${")
	for _, child := range n.Content {
		escapeReferences(child)
	}
}

// NoEnvironment has no variable.
func NoEnvironment(string) (string, bool) { return "", false }
