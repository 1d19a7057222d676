// Package codeowners reads a CODEOWNERS file as each forge does, and says who owns a path. It does no I/O.
package codeowners

import (
	"slices"
	"strings"
)

// Syntax is one forge's way with the file.
type Syntax struct {
	// Places are where the file may be. The first that exists is the one.
	Places []string
	// Parse fails on a line that it cannot apply, since to pass over one could leave a path unguarded.
	Parse func(content string) (File, error)
}

// File is the rules, in order.
type File struct {
	rules []rule
	// lastWins is false where every rule that matches adds its owners.
	lastWins bool
}

type rule struct {
	matches func(path string) bool
	owners  []string
}

// Owners returns a path's, sorted and in lower case. Each is "@login", "@organization/team", or else as it was written.
func (f File) Owners(path string) (owners []string) {
	for _, rule := range slices.Backward(f.rules) {
		if rule.matches(path) {
			if owners = append(owners, rule.owners...); f.lastWins {
				break
			}
		}
	}
	slices.Sort(owners)
	return slices.Compact(owners)
}

func lines(content string) []string {
	return strings.Split(strings.TrimPrefix(content, "\ufeff"), "\n")
}

// words splits a line at blanks, up to its comment. A backslash is dropped, and makes the next character an ordinary one.
func words(line string, commentsInWords bool) (words []string) {
	var word strings.Builder
	escaped := false
	for _, r := range strings.TrimSpace(line) {
		if !escaped && r == '#' && (commentsInWords || word.Len() == 0) {
			break
		}
		switch {
		case !escaped && r == '\\':
			escaped = true
		case !escaped && (r == ' ' || r == '\t'):
			words = append(words, word.String())
			word.Reset()
		default:
			word.WriteRune(r)
			escaped = false
		}
	}
	return slices.DeleteFunc(append(words, word.String()), func(word string) bool { return word == "" })
}
